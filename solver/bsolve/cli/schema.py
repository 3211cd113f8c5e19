"""`bsolve schema`."""

import json

from bsolve.cli import options
from bsolve.cli.console import say
from bsolve.puzzle.schema import Puzzle


def command(as_json: options.Json = False) -> None:
    """Print the JSON Schema of a puzzle, with which an editor can complete and check puzzle files.

    Example:
      bsolve schema > puzzle.schema.json

    Then start a puzzle with "$schema": "./puzzle.schema.json".
    """
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **Puzzle.model_json_schema()}
    say(json.dumps(schema, indent=None if as_json else 2))
