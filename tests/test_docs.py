"""The manual's examples run, in order, in a folder that holds a copy of the example puzzles."""

import inspect
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import bsolve
from bsolve.deduce.techniques import TECHNIQUES
from bsolve.puzzle import limits
from corpus import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def pages_with(language):
    pages = [page for page in PAGES if "bsolve" in "".join(blocks(page, language))]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture
def run(tmp_path):
    shutil.copytree(ROOT / "puzzles", tmp_path / "puzzles")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "BROWSER": "true"}
    return lambda *command: subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)


def shows(shown, printed):
    """Whether those are whole lines of the output. A line of `...` stands for any that are left out."""
    lines = ["(?:.*\n)*" if line.strip() == "..." else f"{re.escape(line)}\n" for line in shown.splitlines()]
    return re.search(f"^{''.join(lines)}", printed, re.M)


@pages_with("sh")
def test_commands_give_the_status_and_output_shown(page, run):
    for script, shown in re.findall(
        r"^```sh\n(.*?)^```(?:\s*```text\n(.*?)^```)?", page.read_text("utf-8"), re.M | re.S
    ):
        printed = ""
        for line in script.replace("\\\n", " ").splitlines():
            if (command := line.removeprefix("python3 run.py ")).startswith("bsolve "):
                result = run("bash", "-o", "pipefail", "-c", command)
                status = re.search(r"# exits with (\d+)", command)
                assert result.returncode == (int(status[1]) if status else 0), (command, result.stderr)
                printed += result.stdout + result.stderr
        assert not shown or shows(shown, printed), printed


@pages_with("python")
def test_programs_print_what_is_shown(page, run):
    program = "".join(blocks(page, "python"))
    result = run(sys.executable, "-c", program)
    assert result.returncode == 0, result.stderr
    for shown in re.findall(r"^ *print\(.*\)  # (.*)", program, re.M):
        assert shown in result.stdout.splitlines()


@each_page
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"(?:\]\(|src=\")(?!https?:)([^)\"#]*)#?([^)\"]*)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-")) for heading in headings]


def test_every_technique_is_in_the_manual():
    table = re.findall(r"^\| ([1-4]) \| ([a-z -]+) \|", (ROOT / "docs/techniques.md").read_text("utf-8"), re.M)
    assert table == [(str(technique.level), technique.name) for technique in TECHNIQUES]


def test_every_limit_is_in_the_manual():
    table = (ROOT / "docs/formats.md").read_text("utf-8").partition("## Limits")[2]
    rows = re.findall(r"\| ([0-9,]+)( MiB)?(?: bytes)? \|$", table, re.M)
    stated = [int(number.replace(",", "")) * (2**20 if mebibytes else 1) for number, mebibytes in rows]
    assert sorted(stated) == sorted(value for name, value in vars(limits).items() if name.startswith("MAX_"))


@pytest.mark.parametrize("name", bsolve.__all__)
def test_no_public_name_is_shadowed_by_a_module(name):
    assert not inspect.ismodule(getattr(bsolve, name))


def test_the_dask_example_gives_what_one_process_gives():
    pytest.importorskip("distributed")
    printed = subprocess.run([sys.executable, ROOT / "examples/on_dask.py"], capture_output=True, text=True, check=True)
    puzzles = bsolve.generate_many(10, difficulty="hard", seed=1)
    assert printed.stdout.splitlines() == [f"{puzzle.name} {bsolve.grade(puzzle).score}" for puzzle in puzzles]
