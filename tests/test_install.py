"""The package works away from the checkout, with the data files that it needs."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
import zipfile

import pytest

import bsolve
from corpus import ROOT, SHARED, needs_shared


@pytest.mark.skipif(not shutil.which("uv"), reason="uv is not on PATH")
def test_the_wheel_holds_every_file_and_solves_a_puzzle(tmp_path):
    subprocess.run(["uv", "build", "--quiet", "--wheel", "-o", tmp_path, ROOT], check=True)
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
        shipped = set(archive.namelist())
    source = ROOT / "solver"
    files = [path for path in source.rglob("*") if path.is_file() and "__pycache__" not in path.parts]
    assert {path.relative_to(source).as_posix() for path in files} <= shipped
    program = "import bsolve.cli, sys; assert 'site' in bsolve.__file__.split('/'); bsolve.cli.main()"
    result = subprocess.run(
        [sys.executable, "-c", program, "unique", ROOT / "puzzles/classic.json", "--no-deduce", "--json"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
        capture_output=True,
        check=True,
    )
    assert json.loads(result.stdout)["status"] == "unique"


def test_the_version_is_the_packages():
    assert bsolve.__version__ == tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]


@needs_shared
def test_the_published_puzzles_are_there():
    """Tests that take their cases from a folder would find none to fail."""
    assert all(any((SHARED / folder).iterdir()) for folder in ("corpus", "samples"))
