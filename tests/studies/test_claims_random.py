"""Random claims files, true and false, against a brute force that shares no code with the product."""

import json
import random
import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple

import verifier
from verifier import InputError, LimitReached
from verifier.engines.sat import formula
from verifier.runtime import workers

TTT, MB, MISERE = GAMES = "tic-tac-toe", "maker-breaker", "misere"
TURNS = {"(XO)": "XO" * 9, "(OX)": "OX" * 9, "X(XO)": "X" + "XO" * 9, "2:1": "XXO" * 9}
BROKEN_ENGINE = "sat:formula"


class Senseless(Exception):
    """The evidence asks about something that is not there, so it must be refused."""


class Vacuous(Exception):
    """A "*" stands for no move."""


class Board(NamedTuple):
    """`held` and `game` are those of a .pg file."""

    points: frozenset
    blocks: tuple
    held: frozenset = frozenset()
    game: str | None = None


def board_of(text, **rest):
    return Board(frozenset(text) - {" "}, tuple(map(frozenset, text.split())), **rest)


FILES = {
    "path.txt": [board_of("ab bc cd")],
    "fan.txt": [board_of("abc abd abe cd")],
    "greedy.txt": [board_of("abe acd ade bc bce")],  # score-optimizing play changes its outcome
    "held.pg": [board_of("ab bc cde", held=frozenset("a"), game=MB)],
}
CATALOGUES = {
    "two.txt": [board_of("ab bc ac"), board_of("abc cd bd")],
    "quiet.txt": [board_of("abc cde"), board_of("ab cd")],
}


class State(NamedTuple):
    board: Board
    game: str
    x: frozenset
    o: frozenset
    turns: str
    optimizing: str | None = None

    def winner(self):
        for held, filler, other in ((self.x, "first", "second"), (self.o, "second", "first")):
            if (filler == "first" or self.game != MB) and any(block <= held for block in self.board.blocks):
                return other if self.game == MISERE else filler
        return None if self.free() else "second" if self.game == MB else "draw"

    def free(self):
        return sorted(self.board.points - self.x - self.o)

    def after(self, point):
        key = self.turns[0].lower()
        return self._replace(**{key: getattr(self, key) | {point}}, turns=self.turns[1:])

    def threats(self, player):
        held = self.x if player == "X" else self.o
        blocks = () if (player, self.game) == ("O", MB) else self.board.blocks
        return {p for p in self.free() for block in blocks if block - held == {p}}

    def weight(self, point=None):
        live = [block for block in self.board.blocks if not block & self.o and point in {*block, None}]
        return sum(Fraction(1, 2 ** len(block - self.x)) for block in live)

    def legal(self):
        me, other = ("X", "O") if self.turns[0] == "X" else ("O", "X")
        if self.optimizing not in ("both", {"X": "first", "O": "second"}[me]):
            return self.free()
        most = max(map(self.weight, self.free()))
        return sorted(
            self.threats(me) or self.threats(other) or [p for p in self.free() if self.weight(p) == most]
        )


@cache
def outcome(state, depth):
    if depth is not None and state.winner() != "first" and (state.winner() or depth == 0):
        return "not-within-depth"
    if state.winner():
        return state.winner()
    best = min if state.turns[0] == "X" else max
    values = (outcome_after(state, point, depth) for point in state.legal())
    return best(values, key=["first", "draw", "not-within-depth", "second"].index)


def outcome_after(state, point, depth):
    if depth == 0:
        return "not-within-depth"
    return outcome(state.after(point), depth and depth - (state.turns[0] == "X"))


def position(board, piece, game, optimizing=None):
    turns = TURNS[piece.get("turns", "(XO)")]
    state = State(board, game or board.game or TTT, board.held, frozenset(), turns, optimizing)
    for move in filter(None, piece.get("moves", "").split(",")):
        if state.winner() or move not in state.free():
            raise Senseless
        state = state.after(move)
    return state


def shape(board, kept=()):
    """The same for two boards just when a renaming that fixes `kept` takes one to the other."""
    loose = sorted(board.points - set(kept))
    namings = (dict(zip(order, "012345", strict=False)) for order in permutations(loose))
    return len(loose), min(
        tuple(sorted("".join(sorted(names.get(p, p) for p in block)) for block in board.blocks))
        for names in namings
    )


def has_moves(board, piece, table):
    solves = any("outcome" in facts for facts in table.values())
    state = position(board, piece, piece.get("game"), piece.get("score_optimizing") if solves else None)
    if state.winner() or set(table) - {"*", *state.legal()}:
        raise Senseless
    if "*" in table and set(state.legal()) <= set(table):
        raise Vacuous
    found = {
        "outcome": lambda p: outcome_after(state, p, piece.get("depth")),
        "weight": lambda p: str(state.weight(p)),
        "threats": lambda p: len(state.after(p).threats(state.turns[0])),
    }
    return all(found[k](p) == v for p in state.legal() for k, v in table.get(p, table.get("*", {})).items())


def has(board, piece, fact, value):
    if fact in GAMES:
        state = position(board, piece, fact, piece.get("score_optimizing"))
        return outcome(state, piece.get("depth")) == value
    if fact == "move":
        return has_moves(board, piece, value)
    if fact == "audit":
        if "audit" not in piece:
            raise Senseless
        state = position(board, piece, piece.get("game"))
        is_true = outcome(state, piece.get("depth")) == piece["audit"]["claim"]
        return value == ("holds" if is_true else "claim-false")
    if fact == "score":
        return position(board, piece, None).weight() == Fraction(value)
    if fact == "same_as":
        return shape(board) == shape(FILES[value][0])
    if fact == "linear":
        return all(len(a & b) < 2 for a, b in combinations(board.blocks, 2)) == value
    return len(getattr(board, fact)) == value


def without(board, gone, shrinks=False):
    blocks = tuple(block - gone for block in board.blocks if shrinks or not block & gone)
    if not all(blocks) or not gone <= board.points:
        raise Senseless
    return board._replace(points=board.points - gone, blocks=blocks)


def classes_of(piece):
    """Every labelled board that the evidence is about, in lists that count as one board each."""
    given = [board_of(piece["blocks"])] if "blocks" in piece else []
    for name in piece.get("boards", []) + piece.get("families", []):
        given += (FILES | CATALOGUES)[name]
    facts = [*piece.get("where", {}).items(), *piece["expect"].items()]
    is_played = any(fact in (*GAMES, "move", "audit", "score") for fact, _ in facts)
    named = {*piece.get("moves", ""), *(name for fact, table in facts if fact == "move" for name in table)}
    for board in given:
        for step in piece.get("derive", ()):
            board = without(board, {step[-1]})
        if is_played and not board.held <= board.points:
            raise Senseless
        kept = (named | board.held) & board.points if is_played else set()
        change, _, number = piece.get("each", "remove-blocks=0").partition("=")
        if change == "remove-blocks":
            choices = combinations(range(len(board.blocks)), int(number))
            left = (tuple(b for i, b in enumerate(board.blocks) if i not in gone) for gone in choices)
            changed = [board._replace(blocks=blocks) for blocks in left]
        else:
            choices = combinations(board.points - kept, int(number))
            changed = [without(board, set(gone), change == "shrink-points") for gone in choices]
        classes = {}
        for each in changed:
            classes.setdefault(shape(each, kept) if len(changed) > 1 else None, []).append(each)
        yield from classes.values()


def is_so(piece):
    """True, False, or None where there is nothing to judge."""
    if "parameters" in piece:
        v, k, index = piece["parameters"]
        through, blocks = Fraction(index * (v - 1), k - 1), Fraction(index * v * (v - 1), k * (k - 1))
        if set(piece["expect"]) != {"admissible"}:
            raise Senseless
        found = [(through.denominator == blocks.denominator == 1) == piece["expect"]["admissible"]]
        count = 1
    else:

        def have(board, facts):
            return sum(not has(board, piece, *fact) for fact in facts.items()) == 0

        kept = [[b for b in each if have(b, piece.get("where", {}))] for each in classes_of(piece)]
        found, count = [have(b, piece["expect"]) for each in kept for b in each], sum(map(bool, kept))
    if not found or piece.get("count", count) != count:
        return None
    return {"all": all(found), "some": any(found), "none": not any(found)}[piece.get("matches", "all")]


def true_status(piece):
    try:
        verdict = None if piece.get("full") else is_so(piece)
    except Vacuous:
        return "unchecked"
    except Senseless:
        return "refused"
    role = piece.get("role", "supports")
    if verdict:
        return {"supports": "confirmed", "refutes": "refuted", "informs": "open"}[role]
    return "refuted" if verdict is False and role == "supports" else "unchecked"


def some_blocks(rng):
    points = "abcde"[: rng.randint(3, 5)]
    return " ".join(sorted({"".join(sorted(rng.sample(points, rng.choice([2, 2, 3])))) for _ in range(4)}))


def some_outcome(rng, piece, game):
    return rng.choice(
        ["first", *(["not-within-depth"] if "depth" in piece else ["second", "draw"][: 2 - (game == MB)])]
    )


def some_fact(rng, piece, kind):
    def of_a_move():
        if kind == "move outcome":
            return {"outcome": some_outcome(rng, piece, piece.get("game"))}
        return rng.choice([{"threats": rng.randint(0, 1)}, {"weight": rng.choice(["0", "1/4", "1/2"])}])

    if kind == "outcome":
        game = rng.choice([TTT, TTT, MB, MB, MISERE])
        return {game: some_outcome(rng, piece, game)}
    if kind.startswith("move"):
        return {"move": {name: of_a_move() for name in rng.choice(["*", "c", "c", "b*", "bcd*"])}}
    if kind == "board":
        fact = rng.choice(["points", "blocks", "linear", "same_as"])
        return {fact: rng.choice({"linear": [True, False], "same_as": ["path.txt"]}.get(fact, [2, 3, 4]))}
    values = {
        "audit": ["holds", "claim-false"],
        "score": ["1/4", "1/2", "3/4", "1"],
        "admissible": [True, False],
    }
    return {kind: rng.choice(values[kind])}


# The keys that a careful author gives with each kind of fact. They only steer the generator.
USUAL = {
    "outcome": "moves turns depth score_optimizing engine certificate sha256",
    "move outcome": "game moves turns depth score_optimizing engine",
    "move value": "game moves turns",
    "audit": "game moves turns depth",
    "score": "moves turns",
    "board": "",
}
VALUES = {
    "blocks": some_blocks,
    "boards": lambda rng: rng.sample(sorted(FILES), rng.choice([1, 1, 2])),
    "families": lambda rng: [rng.choice(sorted(CATALOGUES))],
    "parameters": lambda rng: [rng.randint(6, 9), 3, rng.randint(1, 2)],
    "derive": [["remove-point=d"], ["remove-point=c"], ["remove-point=b"]],
    "each": ["remove-blocks=1", "remove-blocks=1", "remove-blocks=2", "remove-points=1", "shrink-points=1"],
    "where": lambda rng: some_fact(rng, {}, "board"),
    "count": [1, 1, 2, 3],
    "matches": ["all", "some", "none"],
    "role": ["supports", "refutes", "informs"],
    "full": [False, False, True],
    "game": [TTT, TTT, MB, MB, MISERE],
    "moves": ["a", "b", "d", "b,a", "a,d"],
    "depth": [0, 1, 2, 3],
    "turns": sorted(TURNS),
    "score_optimizing": ["first", "second", "both"],
    "engine": ["brute", "search", "auto"],
    "audit": [{"claim": claim} for claim in ("first", "first", "second", "draw", "not-within-depth")],
    "certificate": ["p.zip"],
    "sha256": ["0" * 64],
    "bytes": [1],
}
SOURCES = ("blocks", "boards", "families", "parameters")
GENERAL = ("derive", "each", "where", "count", "matches", "role", "full")


def draw(rng, key):
    return VALUES[key](rng) if callable(VALUES[key]) else rng.choice(VALUES[key])


def some_piece(rng, kinds=None):
    """Any keys can come together, but those that belong together do so more often."""
    kinds = kinds or rng.choice([["admissible"], *(rng.choices(sorted(USUAL), k=k) for k in [1, 1, 2] * 5)])
    source = "parameters" if kinds == ["admissible"] else rng.choices(SOURCES[:3], [5, 2, 1])[0]
    usual = {key for kind in kinds for key in USUAL.get(kind, "").split()}
    chances = dict.fromkeys(GENERAL, 0.12) | {"each": 0.3, "matches": 0.4} | dict.fromkeys(usual, 0.3)
    chances |= {"sha256": 0.05 if "sha256" in usual else 0.01, source: 1}
    chances |= {"audit": 0.97} if "audit" in kinds else {}
    piece = {key: draw(rng, key) for key in VALUES if rng.random() < chances.get(key, 0.015)}
    if len(kinds) > 1 and rng.random() < 0.3:
        piece["where"] = some_fact(rng, piece, kinds.pop())
        kinds.append("mixed")
    piece["expect"] = {
        k: v for kind in kinds if kind != "mixed" for k, v in some_fact(rng, piece, kind).items()
    }
    return piece, kinds


def in_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{key}" = {in_toml(each)}' for key, each in value.items()) + "}"
    return json.dumps(value)


class Product:
    """Checks one piece of evidence, in a folder with the files that the pieces name."""

    def __init__(self, folder, monkeypatch):
        self.folder = folder
        for name, boards in (FILES | CATALOGUES).items():
            texts = ["".join(" ".join(sorted(block)) + "\n" for block in board.blocks) for board in boards]
            text = "".join(f"# design {number}\n{text}" for number, text in enumerate(texts, 1))
            if name.endswith(".pg"):
                text = "#version\n1.0\n#positions\na b c d e\n#times\nt1 t2 t3 t4\n#blackturns\nt1 t3\n"
                text += f"#blackinitials\na\n#whiteinitials\n#blackwins\n{texts[0]}#whitewins\n"
            (folder / name).write_text(text)

        def give_up(*_):
            raise LimitReached("the engine gave up")

        monkeypatch.setattr(formula, "decide", give_up)
        monkeypatch.setattr(workers, "can_start_processes", lambda: False)

    def __call__(self, piece, **options):
        """The status, and the evidence's result."""
        claim = {"id": "a", "source": "", "statement": "", "status": "confirmed"}
        lines = [f"{key} = {in_toml(value)}" for key, value in claim.items()]
        lines = ["version = 2", "[[claim]]", *lines, f"evidence = [{in_toml(piece)}]"]
        (self.folder / "claims.toml").write_text("\n".join(lines))
        try:
            (result,) = verifier.claims(self.folder / "claims.toml", jobs=1, **options).claims
        except InputError:
            return "refused", None
        return result.status, result.evidence[0]


def keys_that_served(product, piece, result):
    """An engine, a certificate or a hash is printed only if it served, so that changing it shows."""
    served = set()
    if result.passed and f"by {piece.get('engine')}" in result.description:
        assert product(piece | {"engine": BROKEN_ENGINE}, fresh=True)[0] == "unchecked", piece
        served.add("engine")
    if result.passed and "certificate" in piece:
        stored, missing = (product(piece | {"certificate": name})[1] for name in ("p.zip", "absent.zip"))
        assert "p.zip" not in result.description and stored.passed, piece
        assert ("from p.zip" in stored.description) == (missing.passed is False), piece
        served |= {"certificate"} if missing.passed is False else set()
    if result.passed and (made := re.search(r"not kept: ([\d,]+) bytes, SHA-256 (\w+)", result.description)):
        true = piece | {"bytes": int(made[1].replace(",", "")), "sha256": made[2]}
        assert "hash" in result.detail and not product(true)[1].detail, piece
        assert "size" in product(true | {"bytes": 1})[1].detail, piece
        served |= {"sha256", "bytes"}
    return served


def explore(product, rng, files):
    """The count of each status, and each pair of a kind of fact and a key that was accepted with it."""
    statuses, accepted = Counter(), set()
    for _ in range(files):
        piece, kinds = some_piece(rng)
        status, result = product(piece, save="certificate" in piece)
        statuses[status] += 1
        if status == "refused":
            continue
        assert status == true_status(piece), piece
        for key, words in (("moves", "after {}"), ("turns", "turns {}"), ("game", "in {}"), ("each", "{}")):
            assert key not in piece or words.format(piece[key]) in result.description, piece
        keys_that_served(product, piece, result)
        if len(kinds) == 1 and (kinds == ["board"] or "where" not in piece):
            accepted |= {(kinds[0], key) for key in piece}
    return statuses, accepted


def can_matter(product, rng, kind, key):
    """Whether two files that differ only in this key get different results. Brute force finds the two."""
    for _ in range(5000):
        piece, _ = some_piece(rng, [kind])
        if key in SOURCES:
            piece = {other: value for other, value in piece.items() if other not in SOURCES}
        pair = [
            piece | {key: some_fact(rng, piece, kind) if key == "expect" else draw(rng, key)} for _ in "12"
        ]
        if key in ("engine", "certificate", "sha256", "bytes"):
            piece = pair[0] | ({"sha256": draw(rng, "sha256")} if key == "bytes" else {})
            result = true_status(piece) == "confirmed" and product(piece, save=True)[1]
            if result and key in keys_that_served(product, piece, result):
                return True
        elif pair[0] != pair[1]:
            statuses = list(map(true_status, pair))
            if len({"refused", *statuses}) == 3 and [product(p, fresh=True)[0] for p in pair] == statuses:
                return True
    return False


def test_random_files_get_the_status_of_brute_force_and_every_key_can_matter(tmp_path, monkeypatch):
    product, rng = Product(tmp_path, monkeypatch), random.Random(1)
    statuses, accepted = explore(product, rng, 700)
    assert statuses["refused"] < 350 and min(statuses[s] for s in ("confirmed", "refuted", "unchecked")) > 50
    usual = {(kind, key) for kind, keys in USUAL.items() for key in keys.split()}
    assert [pair for pair in sorted(accepted | usual) if not can_matter(product, rng, *pair)] == []
