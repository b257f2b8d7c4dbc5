"""An accepted certificate as JSON, with its points by name (docs/explain.md)."""

import json
from collections.abc import Callable, Sequence
from functools import cache
from typing import assert_never

from verifier.checking.replaying import CertificateLike
from verifier.game.bits import points_of
from verifier.game.outcome import Outcome
from verifier.game.polling import polled
from verifier.proof.parser import (
    ParsedCertificate,
    ShortStatement,
    WrittenLemma,
    claims_of,
    parse_lemma,
    written_lemma,
)
from verifier.proof.residual import Sets
from verifier.proof.steps import Guards, Rule, ShortRule, Step, Zones
from verifier.proof.unfolding import unfolded
from verifier.variations.rules import Variation
from verifier.views.variation_graphs import claims_as_graphs

Namer = Callable[[Sequence[int]], list[str]]
Data = dict[str, object]

_VERSION, _COMPACT_VERSION = 1, 2


def proof_as_json(
    certificate: CertificateLike, parsed: ParsedCertificate, outcome: Outcome, compact: bool
) -> str:
    """If `compact`, short statements and short rules stay short, so the text is linear in the proof."""
    game = parsed.game
    named = cache(game.named)  # the lemmas have few distinct sets, and share their lists
    stated: list[list[str]] = []  # each lemma's points, which a citation renames

    def names_of(points: Sequence[int]) -> list[str]:
        return [game.names[p] for p in points]

    def cited(step: Step) -> Data:
        if compact:
            return {"lemma": step.lemma, "images": names_of(step.points)}
        renaming = dict(zip(stated[step.lemma], names_of(step.points), strict=False))
        return {"lemma": step.lemma, "renaming": renaming}

    def family(sets: Sets | ShortStatement) -> object:
        if isinstance(sets, ShortStatement):
            return {"player": sets.player, "has": named(sets.has), "lost": named(sets.lost)}
        return list(map(named, sets))

    def steps_of(root: Step) -> list[Data]:
        """A flat list, since steps may nest deeper than a reader of JSON can recurse."""
        steps, spelt = [root], []
        for step in steps:  # it grows as we go
            arguments = _arguments(step, names_of(step.points), len(steps), list(map(cited, step.cited)))
            if step.rule is Rule.CITE:
                arguments = cited(step)
            elif step.rule is Rule.ZONES:
                arguments = _zones(step.zones, names_of)
            elif step.rule is Rule.HIDDEN:
                arguments = _hidden(step.hidden, names_of)
            elif step.rule is Rule.REPLIES and compact:
                arguments["forks"] = list(map(names_of, step.forks))
                arguments["blocks"] = list(map(names_of, step.blocks))
            spelt.append({"rule": step.rule.name.lower(), **arguments})
            steps += step.then
        return spelt

    def in_core_rules(line: str) -> WrittenLemma:
        statement, step = parse_lemma(line, game)
        stated.append(game.named(statement.points))
        return WrittenLemma(*statement, unfolded(statement, step, sharing=False))

    lemmas = []
    for line in map(bytes.decode, polled(parsed.lines)):
        lemma = written_lemma(line, game) if compact else in_core_rules(line)
        lemmas.append(
            {
                "goal": lemma.goal,
                "budget": lemma.budget,
                "turns": lemma.turns.spell("PQ"),
                "mine": family(lemma.mine),
                "theirs": family(lemma.theirs),
                "steps": steps_of(lemma.proof),
            }
        )
    return _document(
        game.kind,
        outcome,
        game.names,
        version=_COMPACT_VERSION if compact else _VERSION,
        sets={"first": list(map(game.named, game.first)), "second": list(map(game.named, game.second))},
        start={"first": game.named(game.x), "second": game.named(game.o)},
        turns=game.turns.spell(),
        claims=[
            {"player": player, "goal": goal, "budget": budget, **cited(citation)}
            for player, goal, budget, citation in claims_of(certificate)
        ],
        lemmas=lemmas,
    )


def _arguments(step: Step, points: list[str], then: int, cited: list[Data]) -> Data:
    match rule := step.rule:
        case (
            Rule.CITE
            | Rule.DONE
            | Rule.POTENTIAL
            | Rule.DENSITY
            | Rule.ZONES
            | Rule.HIDDEN
            | ShortRule.ENDING
        ):
            return {}
        case Rule.MOVE:
            return {"point": points[0], "then": then}
        case Rule.REPLIES:
            return {"cases": [{"point": p, "then": i} for i, p in enumerate(points, then)], "zones": cited}
        case Rule.ABSORB | Rule.FORCING | Rule.TWINS:
            return {"points": points, "then": then}
        case Rule.FORK:
            return {"points": points}
        case Rule.PAIR:
            return {"pairs": list(zip(points[::2], points[1::2], strict=True)), "then": then}
        case Rule.SPLIT:
            return {"parts": cited}
        case _:
            assert_never(rule)


def _zones(zones: Zones, named: Namer) -> Data:
    wins = [
        {
            "stones": named(win.stones),
            "gifts": named(win.gifts),
            "move": None if win.move is None else named([win.move])[0],
            "cases": [{"replies": named(replies), "win": n, "symmetry": s} for replies, n, s in win.cases],
        }
        for win in polled(zones.wins)
    ]
    return {"symmetries": _maps(zones.symmetries, named), "wins": wins}


def _hidden(hidden: Guards, named: Namer) -> Data:
    guards = [
        {
            "stones": named(stones),
            "seen": named(seen),
            "cases": [{"guard": n, "symmetry": s} for n, s in cases],
        }
        for stones, seen, cases in polled(hidden.guards)
    ]
    return {"symmetries": _maps(hidden.symmetries, named), "guards": guards}


def _maps(symmetries: Sequence[Sequence[int]], named: Namer) -> list[dict[str, str]]:
    return [dict(zip(named(sorted(images)), named(images), strict=True)) for images in symmetries]


def graph_as_json(certificate: CertificateLike, game: Variation, outcome: Outcome) -> str:
    names, (symmetries, graphs) = game.names, claims_as_graphs(certificate, game)
    claims = [
        {
            "player": player,
            "goal": goal,
            "nodes": [
                [{"move": move.spell(names), **target._asdict()} for move, target in node.items()]
                for node in nodes
            ],
        }
        for player, goal, nodes in graphs
    ]
    return _document(
        game.kind,
        outcome,
        names,
        sets=[[names[p] for p in points_of(s)] for s in game.sets],
        moves=[move.spell(names) for move in game.moves],
        turns=game.turns.spell(),
        optimizing=game.optimizing,
        symmetries=[{names[p]: names[image] for p, image in enumerate(g)} for g in symmetries],
        claims=claims,
    )


def _document(
    kind: str, outcome: Outcome, names: Sequence[str], version: int = _VERSION, **rest: object
) -> str:
    return json.dumps({"version": version, "game": kind, "outcome": outcome, "points": names, **rest}) + "\n"
