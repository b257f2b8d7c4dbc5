"""A certificate as a Lean file: the outcome is a theorem, and Lean's kernel checks the proof.

Nothing here has to be trusted. A slip gives a file that Lean refuses, or a statement that reads wrong.
"""

import json
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

GAMES = {"tic-tac-toe": "Tic-Tac-Toe", "maker-breaker": "Maker-Breaker", "general": "A positional game"}
TURNS = {"X": ".first", "O": ".second", "P": "true", "Q": "false"}
LAST_STEPS = {"D": ".done", "W": ".potential", "N": ".density"}
LIST_STEPS = {"A": ".absorb", "F": ".forcing", "P": ".pair"}
HEADER_LINES = 8


class Claim(NamedTuple):
    player: str
    goal: str
    budget: str
    citation: str


def render(text: str) -> str:
    """Return a Lean file that states the outcome of a valid certificate and proves it."""
    lines = text.split("\n")
    version, game = (line.split() for line in [*lines, ""][:2])
    if version != ["tictacproof", "1"] or len(game) != 2 or game[1] not in GAMES:
        raise ValueError(
            "there is no Lean soundness proof for this game: only certificates of "
            "tic-tac-toe, maker-breaker and general games can be exported"
        )
    body = [line.split() for line in lines[HEADER_LINES:]]
    lemmas = [words for words in body if words[:1] == ["lemma"]]
    claims = [Claim(*words[1:]) for words in body if words[:1] == ["claim"]]
    name, meaning = outcome(game[1], claims)
    parts = [
        "import TicTacProof.Soundness",
        f"/-!\n# {GAMES[game[1]]}: {meaning}\n\n"
        f"Read `board`, just below, and the theorem `{name}` at the end. `CanWin` and `CanHold` are defined\n"
        "in `lean/TicTacProof/Game.lean`. To check this file, pass it to `lean/build.sh`.\n-/",
        "open TicTacProof",
        "set_option maxRecDepth 1000000\nset_option maxHeartbeats 0",
        *board(lines),
        "/-! ## The certificate. Its sets are bit masks, and `true` is the prover's turn -/",
        "\n".join(map(lemma, lemmas)),
        *certificate(len(lemmas), claims),
        "/-! ## The outcome -/",
        theorem(name, meaning, claims),
        f"#print axioms {name}",
    ]
    return "\n\n".join(parts) + "\n"


def outcome(game: str, claims: list[Claim]) -> tuple[str, str]:
    """The theorem's name, and its meaning in words."""
    aims = {(claim.player, claim.goal) for claim in claims}
    holders = {claim.player for claim in claims if (claim.goal, claim.budget) == ("hold", "-")}
    if ("first", "win") in aims:
        if game == "maker-breaker":
            return "maker_wins", "Maker wins"
        return "first_player_wins", "the first player wins"
    if ("second", "win") in aims:
        return "second_player_wins", "the second player wins"
    if "second" in holders and game == "maker-breaker":
        return "breaker_wins", "Breaker wins"
    if holders == {"first", "second"}:
        return "draw", "the game is a draw"
    if "second" in holders:
        return "first_player_cannot_win", "the first player cannot force a win"
    return "no_win_within_depth", "the first player cannot force a win within the depth"


def board(lines: list[str]) -> Iterator[str]:
    points, _, first, second, start, turns = (line.split()[1:] for line in lines[2:HEADER_LINES])
    names = json.loads(lines[3].strip().removeprefix("names"))
    # Names go in string literals and never in comments, which `-/` would close.
    yield (
        "/-- The names of the points 0, 1, 2 and so on. -/\n"
        f"def pointNames : List String :=\n  {listing(map(string, names))}"
    )
    yield (
        "def board : Game where\n"
        f"  points := {int(points[0])}\n"
        "  winningSets := fun\n"
        f"    | .first => {listing(map(point_list, first))}\n"
        f"    | .second => {listing(map(point_list, second))}\n"
        "  held := fun\n"
        f"    | .first => {point_list(start[0])}\n"
        f"    | .second => {point_list(start[1])}\n"
        f"  turns := {schedule(turns[0])}"
    )


def lemma(words: list[str]) -> str:
    _, number, goal, moves, turns, *rest = words
    tokens = iter(rest)
    mine, theirs = (listing(map(mask, iter(tokens.__next__, "|"))) for _ in range(2))
    statement = f"⟨.{goal}, {budget(moves)}, {schedule(turns)}, #{mine}, #{theirs}⟩"
    return f"noncomputable def lemma{number} : Lemma :=\n  ⟨{statement},\n    {step(tokens)}⟩"


def step(words: Iterator[str]) -> str:
    """Translate a STEP. A loop, since steps may nest deeper than Python can recurse."""
    pieces = []
    open_replies = 0
    at_case = False
    for word in words:
        if at_case and word.startswith("#"):
            pieces.append(f".zone {citation(word)} <| ")
        elif at_case and word != ".":
            pieces.append(f".reply {int(word)} (")
            at_case = False
        elif word == "R":
            pieces.append(".replies <| ")
            open_replies += 1
            at_case = True
        elif word == "M":
            pieces.append(f".move {int(next(words))} <| ")
        elif word in LIST_STEPS:
            pieces.append(f"{LIST_STEPS[word]} {point_list(next(words))} <| ")
        else:
            open_replies -= word == "."
            pieces.append(".stop" if word == "." else last_step(word, words))
            # The branch ends here, and with it the case that it lies in.
            if open_replies:
                pieces.append(") <| ")
            at_case = True
    return "".join(pieces)


def last_step(word: str, words: Iterator[str]) -> str:
    if word == "K":
        return f".fork {point_list(next(words))}"
    if word == "S":
        return f".split {listing(map(citation, iter(words.__next__, '.')))}"
    return LAST_STEPS.get(word) or f".cite {citation(word)}"


def certificate(lemmas: int, claims: list[Claim]) -> Iterator[str]:
    cited = (f"(⟨.{c.player}, .{c.goal}, {budget(c.budget)}⟩, {citation(c.citation)})" for c in claims)
    yield (
        "noncomputable def certificate : Certificate where\n"
        "  game := board\n"
        f"  lemmas := {listing(f'lemma{number}' for number in range(lemmas))}\n"
        f"  claims := {listing(cited)}"
    )
    yield "theorem accepted : certificate.check := by decide +kernel"


def theorem(name: str, meaning: str, claims: list[Claim]) -> str:
    statements = (f"Can{c.goal.title()} .{c.player} {budget(c.budget)} board" for c in claims)
    proofs = [f"certificate.sound accepted (List.mem_of_getElem? (i := {i}) rfl)" for i in range(len(claims))]
    proof = proofs[0] if len(proofs) == 1 else "⟨" + ",\n   ".join(proofs) + "⟩"
    sentence = meaning[0].upper() + meaning[1:]
    return f"/-- {sentence}. -/\ntheorem {name} : {' ∧ '.join(statements)} :=\n  {proof}"


def listing(items: Iterable[str]) -> str:
    return f"[{', '.join(items)}]"


def points_of(word: str) -> list[int]:
    return [] if word == "-" else [int(point) for point in word.split(",")]


def point_list(word: str) -> str:
    return str(points_of(word))


def mask(word: str) -> str:
    # Hexadecimal, because Python limits the length of decimal numbers.
    return hex(sum(1 << point for point in points_of(word)))


def budget(word: str) -> str:
    return "none" if word == "-" else f"(some {int(word)})"


def schedule(word: str) -> str:
    opening, cycle = (listing(TURNS[turn] for turn in part) for part in word.removesuffix(")").split("("))
    return f"{{ opening := {opening}, cycle := {cycle} }}"


def citation(word: str) -> str:
    number, _, names = word.removeprefix("#").partition(":")
    return f"⟨{int(number)}, {f'some {point_list(names)}' if names else 'none'}⟩"


def string(name: str) -> str:
    r"""A Lean string literal.

    >>> print(string('α₂ "-/\n'))
    "α₂ \"-/\u000a"
    """
    # A lone surrogate is legal in JSON but is no character, so it stays spelt out.
    text = re.sub(r'["\\]', r"\\\g<0>", name.encode(errors="backslashreplace").decode())
    shown = (c if c.isprintable() or ord(c) > 0xFFFF else f"\\u{ord(c):04x}" for c in text)
    return f'"{"".join(shown)}"'
