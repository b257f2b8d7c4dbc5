"""JSON objects with `blocks` and perhaps `points`, or with named blocks: one object, or several."""

import json
import re
from functools import partial
from typing import Any

from verifier.formats.text import Reading, Source, fault, reads_back, shown, without_comments
from verifier.game.board import Board
from verifier.game.errors import InputError

_START = re.compile(r'\s*(?:\[\s*)?\{\s*(?:"(?:[^"\\]|\\.)*"\s*:|\}\s*$)')

# Lists under these keys are parts of a board or columns of a table, not blocks.
_NO_BLOCKS_NAMES = re.compile(r"(?i)(?:block|point|node|(?:hyper)?edge|line|set|source|target)s?|vertices|v")


def is_marked(source: Source) -> bool:
    return bool(_START.match(without_comments(source.text)))


def read(source: Source) -> Reading:
    values = documents(source.text)
    if len(values) == 1 and isinstance(values[0], list) and any(isinstance(v, dict) for v in values[0]):
        values = values[0]
    return Reading("JSON", [partial(_design, value) for value in values])


def write(board: Board) -> str:
    blocks = ",\n    ".join(map(dumped, board.named_blocks()))
    return f'{{\n  "points": {dumped(board.points)},\n  "blocks": [\n    {blocks}\n  ]\n}}\n'


def dumped(value: object) -> str:
    """Letters stay readable, and whatever is invisible is escaped."""
    text = json.dumps(value, ensure_ascii=False)
    return text if reads_back(text) else json.dumps(value)


def documents(text: str) -> list[object]:
    def without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
        if len(fields := dict(pairs)) < len(pairs):
            raise InputError("a JSON object has the same key twice")
        return fields

    decoder, blank = json.JSONDecoder(object_pairs_hook=without_repeats), re.compile(r"\S")
    values, at = [], 0
    try:
        while start := blank.search(text, at):
            value, at = decoder.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        raise fault(error.lineno, f"malformed JSON: {error.msg.lower().removesuffix(' at')}") from None
    except InputError:
        raise
    except (RecursionError, ValueError):
        raise InputError("the JSON is nested too deeply, or has too long a number") from None
    return values


def name_of(value: object, where: str) -> str:
    if (
        isinstance(value, bool)
        or not isinstance(value, str | int)
        or re.search("[\ud800-\udfff]", str(value))
    ):
        raise InputError(f"{where} must be a string or a whole number, not {shown(json.dumps(value))}")
    return str(value)


def _design(value: object) -> Board:
    fields: dict[str, Any] = value if isinstance(value, dict) else {"blocks": value}
    if fields and all(
        isinstance(v, list) and not _NO_BLOCKS_NAMES.fullmatch(key) for key, v in fields.items()
    ):
        return _named_blocks(fields)
    blocks, points = fields.get("blocks"), fields.get("points")
    if not isinstance(blocks, list) or not all(isinstance(block, list) for block in blocks):
        raise InputError('the JSON needs "blocks", a list of lists of points; or else "incidences", for HIF')
    if points is not None and not isinstance(points, list):
        raise InputError('"points" must list the points')
    named = [
        [name_of(p, f"a point of block {number}") for p in block] for number, block in enumerate(blocks, 1)
    ]
    board = Board.from_blocks(named, points and [name_of(point, "a point") for point in points])
    if fields.get("v", len(board.points)) != len(board.points):
        raise InputError(
            f'"v" is {fields["v"]}, but {len(board.points)} points are named: list them all in "points"'
        )
    return board


def _named_blocks(fields: dict[str, list[object]]) -> Board:
    """HyperNetX and XGI give each block under its name."""
    blocks = {key: [name_of(p, f"a point of {shown(key)}") for p in block] for key, block in fields.items()}
    arcs = {(key, name) for key, block in blocks.items() for name in block}
    if arcs and all(key != name and (name, key) in arcs for key, name in arcs):
        raise InputError(
            'this could be a graph\'s lists of neighbours: put the blocks in a list under "blocks"'
        )
    return Board.from_blocks(blocks.values())
