"""The `bsolve` program. Each command parses its arguments, calls a task and prints the result."""

import gc
import io
import os
import signal
import sys
from typing import NoReturn


class Terminated(KeyboardInterrupt):
    """SIGTERM, raised like Ctrl-C so that finished work is saved and workers are ended."""


def main() -> NoReturn:
    # Start-up is most of a short command. Importing makes almost no garbage, and looking for
    # pydantic plug-ins would read the metadata of every installed package.
    gc.set_threshold(100_000)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    signal.signal(signal.SIGTERM, _terminate)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        from bsolve.cli.app import run

        status = run(sys.argv[1:])
    except KeyboardInterrupt as interrupt:
        status = 128 + (signal.SIGTERM if isinstance(interrupt, Terminated) else signal.SIGINT)
    except BrokenPipeError:
        status = 141
    _leave(status)


def _terminate(*_: object) -> NoReturn:
    raise Terminated


def _leave(status: int) -> NoReturn:
    """Skip the interpreter's tear-down, which is slow, and aborts if a thread still waits on standard input."""
    import atexit

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # An interrupt can land between a worker's start and the code that would end it.
    if multiprocessing := sys.modules.get("multiprocessing.process"):
        for worker in multiprocessing.active_children():
            worker.kill()
    atexit._run_exitfuncs()
    # The helper process that comes with spawned workers, which the tear-down would have waited for.
    if tracker := sys.modules.get("multiprocessing.resource_tracker"):
        tracker._resource_tracker._stop()
    os._exit(status)
