"""The Hypergraph Interchange Format (HIF). A file must follow its schema, and be undirected."""

import json
import re

from verifier.formats.readers import json_boards
from verifier.formats.readers.json_boards import documents, dumped, name_of
from verifier.formats.text import Reading, Source, shown
from verifier.game.board import Board
from verifier.game.errors import InputError

_IDS = {"nodes": ("node",), "edges": ("edge",), "incidences": ("edge", "node")}
_NETWORK_TYPES = ("undirected", "directed", "asc")


def is_marked(source: Source) -> bool:
    keys = set(re.findall(r'"(\w+)"\s*:', source.text)) if json_boards.is_marked(source) else set()
    return "incidences" in keys or ("blocks" not in keys and bool(keys & {"nodes", "edges"}))


def read(source: Source) -> Reading:
    values = documents(source.text)
    if len(values) != 1 or not isinstance(document := values[0], dict):
        raise InputError("a HIF file is one JSON object")
    _require_fields(document, ("incidences",), (*_IDS, "network-type", "metadata"), "the file")
    if document.get("network-type", "undirected") not in _NETWORK_TYPES:
        raise InputError(f'"network-type" must be one of {", ".join(_NETWORK_TYPES)}')
    if not isinstance(document.get("metadata", {}), dict):
        raise InputError('"metadata" must be an object')
    nodes, edges, incidences = (_records(document.get(section, []), section) for section in _IDS)
    if document.get("network-type") == "directed" or any("direction" in record for record in incidences):
        raise InputError("this hypergraph is directed, and a board's blocks have no direction")

    points = dict.fromkeys(record["node"] for record in nodes + incidences)
    blocks: dict[object, dict[object, None]] = {record["edge"]: {} for record in edges + incidences}
    for record in incidences:
        blocks[record["edge"]][record["node"]] = None
    for edge, members in blocks.items():
        if not members:
            raise InputError(f"the edge {edge!r} has no incidences, so its block is empty")
    board = Board.from_blocks(blocks.values(), points)
    return Reading("a HIF hypergraph", [lambda: board])


def write(board: Board) -> str:
    sections: dict[str, list[dict[str, object]]] = {
        "nodes": [{"node": name} for name in board.points],
        "incidences": [
            {"edge": edge, "node": name}
            for edge, block in enumerate(board.named_blocks(), 1)
            for name in block
        ],
    }
    lists = (
        f'  "{key}": [\n    ' + ",\n    ".join(map(dumped, records)) + "\n  ]"
        for key, records in sections.items()
    )
    return '{\n  "network-type": "undirected",\n' + ",\n".join(lists) + "\n}\n"


def _records(records: object, section: str) -> list[dict[str, object]]:
    if not isinstance(records, list):
        raise InputError(f'"{section}" must be a list')
    optional = ("weight", "attrs", "direction") if section == "incidences" else ("weight", "attrs")
    for number, record in enumerate(records, 1):
        where = f'entry {number} of "{section}"'
        if not isinstance(record, dict):
            raise InputError(f"{where} must be an object")
        _require_fields(record, _IDS[section], optional, where)
        for key in _IDS[section]:
            name_of(record[key], f'the "{key}" in {where}')
        for key, holds, wanted in (
            ("weight", type(record.get("weight", 0)) in (int, float), "a number"),
            ("attrs", isinstance(record.get("attrs", {}), dict), "an object"),
            ("direction", record.get("direction", "head") in ("head", "tail"), "head or tail"),
        ):
            if not holds:
                raise InputError(
                    f'the "{key}" in {where} must be {wanted}, not {shown(json.dumps(record[key]))}'
                )
    return records


def _require_fields(
    record: dict[str, object], required: tuple[str, ...], optional: tuple[str, ...], where: str
) -> None:
    for key in required:
        if key not in record:
            raise InputError(f'{where} lacks the field "{key}"')
    for key in record:
        if key not in required + optional:
            raise InputError(f"{where} has the field {shown(key)}, which HIF does not allow")
