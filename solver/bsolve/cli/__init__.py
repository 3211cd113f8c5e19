"""The `bsolve` program. Each command parses its arguments, calls a task and prints the result."""

import gc
import os
import signal
import sys
from typing import NoReturn

_STOP_SIGNALS = [signal.Signals[name] for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class Stopped(KeyboardInterrupt):
    """SIGTERM or a hang-up, raised like Ctrl-C so that finished work is saved and workers are ended."""


def main() -> NoReturn:
    # Start-up is most of a short command. Importing makes almost no garbage, and looking for
    # pydantic plug-ins would read the metadata of every installed package.
    gc.set_threshold(100_000)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    for number in _STOP_SIGNALS:
        # As `nohup` asks, a signal that is ignored stays so.
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _stop)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115 (it stays open)
    try:
        from bsolve.cli.app import run

        status = run(sys.argv[1:])
    except KeyboardInterrupt as interrupt:
        status = 128 + (interrupt.args[0] if isinstance(interrupt, Stopped) else signal.SIGINT)
    except BrokenPipeError:
        status = 141
    _leave(status)


def _stop(number: int, _: object) -> NoReturn:
    # A hang-up comes twice, from the terminal and from the shell, and the second must not cut the saving short.
    for other in _STOP_SIGNALS:
        signal.signal(other, signal.SIG_IGN)
    raise Stopped(number)


def _leave(status: int) -> NoReturn:
    """Skip the interpreter's tear-down, which is slow, and aborts if a thread still waits on standard input."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if status > 1:
        # A batch that was cut short ends its workers when it is collected.
        gc.collect()
    os._exit(status)
