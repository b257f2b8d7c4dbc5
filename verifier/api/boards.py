"""Loading boards: from names, files, catalogues and Python objects."""

import os
import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from verifier.designs.names import parse_name
from verifier.designs.standard import construct
from verifier.formats import pg
from verifier.game.board import Board
from verifier.game.limits import Limits
from verifier.game.position import Question

BoardLike = str | os.PathLike[str] | Board | Iterable[Iterable[object]]


def load_board(source: BoardLike, format: str | None = None) -> Board:
    return load_source(source, format)[0]


def load_source(source: BoardLike, format: str | None = None) -> tuple[Board, Question | None]:
    if isinstance(source, Board):
        return source, None
    if not isinstance(source, str | os.PathLike):
        return Board.from_blocks(source), None
    if isinstance(source, str) and (name := parse_name(source)):
        return construct(name, Limits()), None
    path = os.fspath(source)
    text = sys.stdin.read() if path == "-" else Path(path).read_text(encoding="utf-8-sig")
    if format == "pg" or path.endswith(".pg"):
        question = pg.read(text)
        return replace(question.game.board(), name=path), question
    lines = [line.partition("#")[0].replace(",", " ").split() for line in text.splitlines()]
    return Board.from_blocks([line for line in lines if line], name=path), None
