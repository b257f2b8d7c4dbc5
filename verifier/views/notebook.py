"""Boards, results and strategies as HTML for a notebook. There is no script, and every name is escaped."""

import dataclasses
import os
from collections.abc import Iterable, Mapping
from html import escape
from itertools import islice
from typing import Any

from verifier.checking.certificates import question_of
from verifier.designs.layout import layout_of
from verifier.game.board import Board
from verifier.game.conventions import MAKER_BREAKER
from verifier.game.errors import InputError
from verifier.game.outcome import count_of
from verifier.game.position import Game, Question
from verifier.proof.certificate import Certificate
from verifier.proof.strategy import Strategy
from verifier.runtime.limits import Limits
from verifier.solving.answering import SolveResult
from verifier.views.figures.caption import pairs_in_words
from verifier.views.figures.drawing import scene_of
from verifier.views.figures.positions import variation_after
from verifier.views.figures.svg import as_svg
from verifier.views.strategies import ProofWalker
from verifier.views.terminal import printable
from verifier.views.wording import board_in_words, claim_in_words, plain_name, title

# A cell's output must come at once, and stay small enough to save.
_MOST_POINTS_DRAWN = 400
_MOST_SETS_DRAWN = 5000
_MOST_ITEMS = 50
_LONGEST_LINE = 1000


def as_html(thing: object) -> str:
    match thing:
        case Board():
            return _board(thing)
        case SolveResult():
            return _solved(thing)
        case Strategy(_walker=ProofWalker(follower)):
            played = [follower.game.point(name) for name in thing.moves]
            picture = _picture(follower.game, played, follower.pairs)
            then = f"Next: {plain_name(thing.move())}. {thing.reason()}" if thing.to_move else ""
            more = f"{then} {pairs_in_words(follower)}".strip()
            return _headed(claim_in_words(follower.game, follower.claim), more) + picture
    return _headed(type(thing).__name__, "") + _facts(_fields(thing))


def _headed(headline: str, more: str) -> str:
    return f"<p><b>{escape(printable(headline))}.</b> {escape(printable(more))}</p>"


def _is_small(game: Game) -> bool:
    return len(game.names) <= _MOST_POINTS_DRAWN and len(game.first) <= _MOST_SETS_DRAWN


def _picture(game: Game, played: Iterable[int] = (), pairs: Iterable[tuple[int, int]] = ()) -> str:
    if not _is_small(game):
        return "<p>It is too large to draw here.</p>"
    return as_svg(scene_of(game, list(played), list(pairs)))


def _size(board: Board) -> str:
    return f"{count_of(len(board.points), 'point')}, {count_of(len(board.blocks), 'block')}"


def _board(board: Board) -> str:
    game = Game.on(board, MAKER_BREAKER)
    found = board_in_words(game, layout_of(game)) if _is_small(game) else ""
    is_known = found[:1].isalpha()
    headline = f"{board.name}: {_size(board)}" if board.name else _size(board)
    return _headed(headline, f"It is {found}. {board.note}" if is_known else board.note) + _picture(game)


def _solved(result: SolveResult) -> str:
    game = _start_of(result.certificate) if result.certificate else None
    setting = ""
    if game and _is_small(game):
        setting = f"{title(game, layout_of(game))}."
    facts = {name: value for name, value in _fields(result).items() if name not in ("outcome", "reason")}
    picture = _picture(game) if game else ""
    return _headed(str(result), setting) + picture + _facts({**facts, **_turns_of(result.certificate)})


def _start_of(certificate: Certificate) -> Game | None:
    question = question_of(certificate)
    if isinstance(question, Question):
        return question.game
    try:
        return variation_after(question, None, Limits())[0]
    except InputError:  # quantum marks have no picture
        return None


def _turns_of(certificate: Certificate | None) -> dict[str, str]:
    if certificate is None:
        return {}
    question = question_of(certificate)
    if isinstance(question, Question):
        return {"turns": question.game.turns.spell()}
    return {"turns": question.turns.spell(), "score_optimizing": question.optimizing}


def _fields(thing: Any) -> dict[str, object]:
    values = {field.name: getattr(thing, field.name) for field in dataclasses.fields(thing)}
    return {name: value for name, value in values.items() if not name.startswith("_")}


def _is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str | tuple | list | Mapping) and not value)


def _is_record(value: object) -> bool:
    return dataclasses.is_dataclass(value) and not isinstance(value, Board)


def _facts(facts: Mapping[str, object]) -> str:
    rows = (
        f'<tr><th style="text-align:left">{name}</th><td style="text-align:left">{_value(value)}</td></tr>'
        for name, value in facts.items()
        if not _is_blank(value)
    )
    return f"<table>{''.join(rows)}</table>"


def _value(value: object) -> str:
    """A list of records is a table of its own."""
    if not (isinstance(value, tuple | list) and all(map(_is_record, value))):
        return _as_lines(_in_brief(value))
    rows = [_fields(record) for record in value[:_MOST_ITEMS]]
    columns = [name for name in rows[0] if not all(_is_blank(row[name]) for row in rows)]
    body = ("".join(f"<td>{_as_lines(_in_brief(row[c]))}</td>" for c in columns) for row in rows)
    more = f"and {len(value) - len(rows):,} more" if len(value) > len(rows) else ""
    head = "".join(f"<th>{name}</th>" for name in columns)
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in (head, *body))}</table>{more}"


def _as_lines(text: str) -> str:
    lines = (line[:_LONGEST_LINE] + "…" * (len(line) > _LONGEST_LINE) for line in text.split("\n"))
    return "<br/>".join(escape(printable(line)) for line in lines)


def _in_brief(value: object, is_inside: bool = False) -> str:
    match value:
        case None:
            return ""
        case float():
            return f"{value:.3g}"
        case Board():
            return value.name or _size(value)
        case Certificate():
            return count_of(value.size, "byte")
        case os.PathLike():
            return str(value)
        case Mapping():
            items = [f"{key}: {_in_brief(each, True)}" for key, each in islice(value.items(), _MOST_ITEMS)]
        case tuple() | list():
            items = [_in_brief(each, True) for each in value[:_MOST_ITEMS]]
        case _ if _is_record(value):
            return _in_brief({k: v for k, v in _fields(value).items() if not _is_blank(v)}, is_inside)
        case _:
            return str(value)
    spelt = ", ".join(items + ["…"] * (len(value) > len(items)))
    return f"({spelt})" if is_inside else spelt
