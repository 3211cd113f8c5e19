"""Runs a command in this project's own environment, .venv, after installing what it needs. Python alone will do.

python3 run.py bsolve solve puzzles/classic.json
python3 run.py pytest -n auto
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
WINDOWS = os.name == "nt"
PROGRAMS = "Scripts" if WINDOWS else "bin"


def find_uv() -> str:
    """The installer, which also fetches the Python that .python-version names, if this machine lacks it."""
    home = ROOT / ".uv"
    search = os.pathsep.join([os.environ.get("PATH", ""), str(home / PROGRAMS)])
    if uv := shutil.which("uv", path=search):
        return uv
    set_up(sys.executable, "-m", "venv", home)
    set_up(home / PROGRAMS / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "uv")
    return str(home / PROGRAMS / "uv")


def set_up(*command: object) -> None:
    if subprocess.call(list(map(str, command)), cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit("run.py: setting up failed, for the reason above")


def main(command: list[str]) -> int:
    uv = find_uv()
    if not (ENVIRONMENT / "pyvenv.cfg").exists():
        print("Installing into .venv, this first time only.", file=sys.stderr)
        set_up(uv, "venv", "--quiet", ENVIRONMENT)
    tools = [] if command[0] in ("bsolve", "python") else ["--group", "dev"]
    set_up(uv, "pip", "install", "--quiet", "--python", ENVIRONMENT, "--editable", ".", *tools)
    folders = [ENVIRONMENT / PROGRAMS, os.environ.get("PATH", ""), Path(uv).parent]
    os.environ["PATH"] = os.pathsep.join(map(str, folders))
    program = shutil.which(command[0]) or sys.exit(f"run.py: there is no command {command[0]}")
    if not WINDOWS:
        os.execv(program, [program, *command[1:]])
    return subprocess.call([program, *command[1:]])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]) if sys.argv[1:] else __doc__)
