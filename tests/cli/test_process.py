"""What only a real process shows: signals, pipes, terminals and imports."""

import json
import os
import pty
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from subprocess import PIPE

import pytest

from small_puzzles import ENDLESS, UNIQUE

BSOLVE = [sys.executable, "-m", "bsolve"]


def line(puzzle):
    return f"{json.dumps(puzzle)}\n"


@contextmanager
def started(*arguments, **options):
    """The command in a process group of its own, as a shell would start it."""
    options = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE} | options
    # A test run in the background would pass on its deafness to Ctrl-C.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen([*BSOLVE, *map(str, arguments)], text=True, process_group=0, **options) as process:
        signal.signal(signal.SIGINT, before)
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def interrupt(process):
    """Ctrl-C. Workers inherit the pipes, so these close only when no process is left."""
    os.killpg(process.pid, signal.SIGINT)
    process.wait(20)
    return process.communicate(timeout=20)


def wait_until(condition):
    for _ in range(2000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_during_a_search_keeps_the_results_so_far(jobs):
    with started("count-solutions", "-", "--no-deduce", "--json", "--jobs", jobs) as process:
        process.stdin.write(line(UNIQUE) + line(ENDLESS) * 3)
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["count"] == 1
        time.sleep(0.8)
        assert interrupt(process) == ("", "")
        assert process.returncode == 130


def test_results_come_while_the_input_is_still_open():
    with started("solve", "-", "--json", "--no-deduce", "--jobs", 2) as process:
        for burst in (300, 300, 1):
            process.stdin.write(line(UNIQUE) * burst)
            process.stdin.flush()
            assert all(json.loads(process.stdout.readline())["status"] == "solved" for _ in range(burst))
        assert interrupt(process) == ("", "")
        assert process.returncode == 130


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_stopped_generator_saves_what_it_finished(tmp_path, stop):
    (tmp_path / "out.jsonl").write_text("old")
    with started("generate", "--count", 10**6, "-o", "out.jsonl", "--force", "--jobs", 2, cwd=tmp_path) as process:
        wait_until(lambda: any(draft.stat().st_size > 50_000 for draft in tmp_path.glob("*.partial.*")))
        os.killpg(process.pid, stop)
        _, err = process.communicate(timeout=20)
    assert process.returncode == 128 + stop
    saved = [json.loads(text) for text in (tmp_path / "out.partial.jsonl").read_text().splitlines()]
    assert err == f"Saved {len(saved)} finished puzzles in out.partial.jsonl\n"
    assert (tmp_path / "out.jsonl").read_text() == "old"
    assert len(list(tmp_path.iterdir())) == 2


def test_workers_do_not_outlive_a_killed_parent():
    with started("generate", "--count", 10**6, "--jobs", 2) as process:
        assert all(process.stdout.readline() for _ in range(300))
        process.kill()
        process.communicate(timeout=20)


def test_a_closed_pipe_ends_the_command_quietly():
    with started("place", "--count", 10**6, "--json") as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 141)


def test_redirected_input_is_not_replaced(tmp_path):
    path = tmp_path / "in.json"
    path.write_text(line(UNIQUE))
    with path.open() as source, started("generate", "--exclude", "-", "-o", path, "--force", stdin=source) as process:
        assert process.wait() == 2
    assert path.read_text() == line(UNIQUE)


def test_the_number_of_jobs_does_not_change_the_output():
    command = [*BSOLVE, "generate", "--count", "200", "--seed", "1", "--jobs"]
    assert subprocess.check_output([*command, "1"]) == subprocess.check_output([*command, "2"])


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_progress_and_colour(no_color):
    screen, terminal = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": no_color}
    shown = b""
    with started("solve", "-", stdout=terminal, stderr=terminal, env=environment) as process, suppress(OSError):
        os.close(terminal)
        # The command lasts for as long as its input is held back.
        while b"Solving " not in shown:
            shown += os.read(screen, 4096)
        process.stdin.write(line(UNIQUE))
        process.stdin.close()
        while chunk := os.read(screen, 4096):
            shown += chunk
    os.close(screen)
    assert (b"Solved." if no_color else b"\x1b[32mSolved\x1b[0m.") in shown


@pytest.mark.parametrize("closing", ["<&-", ">&-", "2>&-", "<&- >&- 2>&-"])
@pytest.mark.parametrize(("board", "status"), [("XX./..X", 0), ("-", 2)])
def test_closed_streams_leave_the_exit_status(closing, board, status):
    command = ["sh", "-c", f'"$@" {closing}', "sh", *BSOLVE, "validate", board, "--fleet=any", "--spacing=corners"]
    ran = subprocess.run(command, input="", capture_output=True, text=True)
    assert ran.returncode == status
    assert "Traceback" not in ran.stdout + ran.stderr


def test_an_ascii_locale_gets_plain_pictures_and_utf8_names(tmp_path):
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    printed = subprocess.check_output([*BSOLVE, "solve", line(UNIQUE | {"name": "Zoë"})], env=environment)
    name, board = printed.decode().split("\n", 1)
    assert (name, board.isascii()) == ("Zoë", True)
    command = [*BSOLVE, "render", line(UNIQUE | {"name": "Zoë"}), "-o", "{name}.svg"]
    ran = subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True)
    assert (ran.returncode, "file names are ascii" in ran.stderr) == (2, True)


def test_the_shell_is_given_completions():
    environment = os.environ | {
        "_BSOLVE_COMPLETE": "complete_bash",
        "COMP_WORDS": "bsolve solve --ti",
        "COMP_CWORD": "2",
    }
    assert subprocess.check_output(BSOLVE, env=environment, text=True) == "--time-limit\n"


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["place"], "ortools"),
        (["count-ships", "XX./..X"], "ortools"),
        (["validate", "XX/XX", "--fleet", "2,2", "--spacing", "touching"], "ortools"),
        (["validate", ".XXX../.....X/X....X/...X..", "--puzzle", line(UNIQUE)], "ortools"),
        (["unique", line(UNIQUE), "--no-deduce"], "rich|multiprocessing|pandas|numpy"),
        (["solve", line(UNIQUE)], "rich|concurrent|logging|pickle|queue"),
    ],
)
def test_slow_imports_are_avoided(arguments, unwanted):
    ran = subprocess.run([sys.executable, "-X", "importtime", *BSOLVE[1:], *arguments], capture_output=True, text=True)
    assert ran.returncode == 0
    assert "| bsolve" in ran.stderr
    assert not re.search(rf"\| +({unwanted})\b", ran.stderr)


def test_importing_bsolve_does_not_load_the_engine():
    code = "import sys, bsolve; bsolve.validate(['X']); bsolve.count_ships(['X']); print('ortools' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_output_to_dev_stdout_keeps_what_the_shell_appends_to(tmp_path):
    log = tmp_path / "all.jsonl"
    log.write_text("older\n")
    with log.open("a") as file:
        subprocess.run(
            [*BSOLVE, "convert", "-", "-o", "/dev/stdout"], input=line(UNIQUE).encode(), stdout=file, check=True
        )
    older, newer = log.read_text().splitlines()
    assert (older, json.loads(newer)["rows"]) == ("older", UNIQUE["rows"])
