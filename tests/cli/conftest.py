import io
import json
import sys
from typing import NamedTuple

import pytest

from bsolve.cli.app import run


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def bsolve(capsys, monkeypatch, tmp_path):
    """Run a command in this process, in an empty folder. A dict stands for a file that holds that puzzle."""
    monkeypatch.chdir(tmp_path)

    def argument(index, value):
        if not isinstance(value, dict):
            return str(value)
        (tmp_path / f"puzzle{index}.json").write_text(json.dumps(value))
        return f"puzzle{index}.json"

    def call(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        status = run([argument(index, value) for index, value in enumerate(arguments)])
        return Ran(status, *capsys.readouterr())

    return call
