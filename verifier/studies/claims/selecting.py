"""The boards that a piece of evidence is about."""

import re
from collections.abc import Iterator
from dataclasses import replace

from verifier.api import designs
from verifier.game.bits import mask_of
from verifier.game.board import Board
from verifier.game.conventions import GENERAL
from verifier.game.errors import InputError
from verifier.game.position import Game, PosedBoard, Question
from verifier.game.query import split_moves
from verifier.posing.boards import boards_from, load_source, posed_from
from verifier.runtime.limits import Limits
from verifier.studies.claims.changes import changed_boards
from verifier.studies.claims.classifications import fresh_designs, stored_designs
from verifier.studies.claims.evidence import BoardFacts, Selection
from verifier.studies.claims.results import Trace
from verifier.studies.claims.setting import Setting
from verifier.studies.claims.sources import located


def certified_designs(family: str, setting: Setting, limits: Limits) -> list[Board]:
    if setting.fresh:
        return fresh_designs(family, setting.store if setting.save else None, limits)
    return stored_designs(family, setting.store, limits)


def boards_of(evidence: BoardFacts, setting: Setting, trace: Trace, limits: Limits) -> Iterator[Board]:
    selection, is_played = evidence.selection, "moves" in evidence.used_keys
    for given in _given(selection, setting, limits):
        board, question = load_source(given)
        # A .pg file's stones and turns count. Only the evidence gives a depth.
        start = question.game if question and is_played else None
        if not (selection.derive or selection.each):
            yield PosedBoard(**vars(board), question=Question(start)) if start else board
            continue
        stones = start.named(start.x | start.o) if start else []
        if start and start.kind == GENERAL:
            raise InputError(
                f"the players of {board.name} have different sets, so it takes no derive or each"
            )
        board = designs.derive(board, *selection.derive)
        if stones and ("dual" in selection.derive or not set(stones) <= set(board.points)):
            raise InputError(f"{board.name} has lost a point that holds one of the file's stones")
        changed = [board]
        if selection.each:
            kept = sorted({*stones, *_points_named(evidence, board)})
            trace.kept.update(kept)
            by_labels = bool(evidence.audit and evidence.audit.files)  # a file may name any point
            changed = changed_boards(board, selection.each, kept, by_labels, limits)
        yield from (_with_position(each, start) if start else each for each in changed)


def _given(selection: Selection, setting: Setting, limits: Limits) -> Iterator[Board]:
    if spaced := [block.split() for block in selection.blocks.split(",") if block.strip()]:
        yield Board.from_blocks(spaced if "," in selection.blocks else spaced[0], name=selection.blocks)
    for source in selection.boards:
        yield replace(posed_from(located(source, setting.folder), None, limits), name=source)
    for source in selection.families:
        if selection.certified:
            yield from certified_designs(source, setting, limits)
        else:
            yield from boards_from(located(source, setting.folder), None, limits)


def _points_named(evidence: BoardFacts, board: Board) -> Iterator[str]:
    for move in (*split_moves(evidence.play.moves, board.points), *evidence.named_moves):
        if move in board.points:
            yield move
        else:  # the variations also spell a move as a:x, a-b or =a
            yield from (p for p in board.points if re.search(rf"(^|[-=]){re.escape(p)}($|[-:])", move))


def _with_position(board: Board, start: Game) -> PosedBoard:
    """The game, stones and turns of `start`, on the sets of the changed board."""
    x, o = (mask_of(map(board.points.index, start.named(held))) for held in (start.x, start.o))
    game = replace(Game.on(board, start.kind, start.turns), x=x, o=o)
    return PosedBoard(**vars(board), question=Question(game))
