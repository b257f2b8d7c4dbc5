"""A certificate as a Lean file: the outcome is a theorem, and Lean's kernel checks the proof.

Nothing here has to be trusted. A slip gives a file that Lean refuses, or a statement that reads wrong.
"""

import re
from collections.abc import Iterable, Iterator
from typing import assert_never

from verifier import checker
from verifier.game.bits import points_of
from verifier.game.polling import polled
from verifier.game.schedule import Schedule
from verifier.proof.parser import Claim, ShortStatement, parse_claim_line, written_lemma
from verifier.proof.residual import Sets
from verifier.proof.steps import Guard, LocalWin, Rule, ShortRule, Step

GAMES = {"tic-tac-toe": "Tic-Tac-Toe", "maker-breaker": "Maker-Breaker", "general": "A positional game"}


def render(text: str) -> str:
    """Return a Lean file that states the outcome of a valid certificate and proves it."""
    try:
        game = checker.read_game(text.encode())
    except checker.Invalid:
        raise ValueError(
            f"there is no Lean soundness proof for this game: only {', '.join(GAMES)} can be exported"
        ) from None
    lines = [line.lstrip() for line in text.split("\n")]
    lemmas = [line for line in lines if line.startswith("lemma")]
    claims = [parse_claim_line(line) for line in lines if line.startswith("claim")]
    name, meaning = outcome(game.kind, claims)
    parts = [
        "import TicTacProof.Soundness",
        f"/-!\n# {GAMES[game.kind]}: {meaning}\n\n"
        f"Read `board`, just below, and the theorem `{name}` at the end. `CanWin` and `CanHold` are defined\n"
        "in `lean/TicTacProof/Game.lean`. To check this file, pass it to `build.sh`, which is in the folder\n"
        "that `tictacproof setup-lean` names.\n-/",
        "open TicTacProof",
        "set_option maxRecDepth 1000000\nset_option maxHeartbeats 0",
        *board(game),
        "/-! ## The certificate. Its sets are bit masks, and `true` is the prover's turn -/",
        f"noncomputable def firstSets : List Nat := {masks(game.first)}",
        f"noncomputable def secondSets : List Nat := {masks(game.second)}",
        "\n".join(lemma(number, line, game) for number, line in enumerate(polled(lemmas))),
        *certificate(len(lemmas), claims),
        "/-! ## The outcome -/",
        theorem(name, meaning, claims),
        f"#print axioms {name}",
    ]
    return "\n\n".join(parts) + "\n"


def outcome(game: str, claims: list[Claim]) -> tuple[str, str]:
    """The theorem's name, and its meaning in words."""
    aims = {(claim.player, claim.goal) for claim in claims}
    holders = {claim.player for claim in claims if (claim.goal, claim.budget) == ("hold", None)}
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


def board(game: checker.Game) -> Iterator[str]:
    # Names go in string literals and never in comments, which `-/` would close.
    yield (
        "/-- The names of the points 0, 1, 2 and so on. -/\n"
        f"def pointNames : List String :=\n  {listing(map(string, game.names))}"
    )
    yield (
        "def board : Game where\n"
        f"  points := {len(game.names)}\n"
        "  winningSets := fun\n"
        f"    | .first => {listing(map(point_list, game.first))}\n"
        f"    | .second => {listing(map(point_list, game.second))}\n"
        "  held := fun\n"
        f"    | .first => {point_list(game.x)}\n"
        f"    | .second => {point_list(game.o)}\n"
        f"  turns := {schedule(Schedule.parse(game.turns), '.first', '.second')}"
    )


def lemma(number: int, line: str, game: checker.Game) -> str:
    goal, moves, turns, mine, theirs, proof = written_lemma(line, game)
    sets = f"{family(mine)}, {family(theirs)}"
    statement = f"⟨.{goal}, {optional(moves)}, {schedule(turns, 'true', 'false')}, {sets}⟩"
    return f"noncomputable def lemma{number} : Lemma :=\n  ⟨{statement},\n    {''.join(spelled(proof))}⟩"


def family(sets: Sets | ShortStatement) -> str:
    if isinstance(sets, ShortStatement):
        return f".left {sets.player}Sets {sets.has:#x} {sets.lost:#x}"
    return f".listed #{masks(sets)}"


def masks(sets: Sets) -> str:
    """Hexadecimal, because Python limits the length of decimal numbers."""
    return listing(map(hex, sets))


def spelled(proof: Step) -> Iterator[str]:
    """A loop, since steps may nest deeper than Python can recurse."""
    waiting: list[Step | str] = [proof]
    while waiting:
        if isinstance(part := waiting.pop(), str):
            yield part
        else:
            waiting += reversed(parts_of(part))


def parts_of(step: Step) -> list[Step | str]:
    constructor = f".{step.rule.name.lower()}"
    match step.rule:
        case Rule.CITE:
            return [f"{constructor} {citation(step)}"]
        case Rule.DONE | Rule.POTENTIAL | Rule.DENSITY | ShortRule.ENDING:
            return [constructor]
        case Rule.MOVE:
            return [f"{constructor} {step.points[0]} <| ", *step.then]
        case Rule.ABSORB | Rule.FORCING | Rule.PAIR | Rule.TWINS:
            return [f"{constructor} {list(step.points)} <| ", *step.then]
        case Rule.FORK:
            return [f"{constructor} {list(step.points)}"]
        case Rule.SPLIT:
            return [f"{constructor} {listing(map(citation, step.cited))}"]
        case Rule.ZONES:
            symmetries, wins = step.zones
            return [f"{constructor} {list(map(list, symmetries))} {listing(map(local_win, polled(wins)))}"]
        case Rule.HIDDEN:
            symmetries, guards = step.hidden
            return [f"{constructor} {list(map(list, symmetries))} {listing(map(guard, polled(guards)))}"]
        case Rule.REPLIES:
            parts: list[Step | str] = [
                f"{constructor} <| ",
                *(f".zone {citation(z)} <| " for z in step.cited),
                *(f".fork {list(line)} <| " for line in step.forks),
                *(f".blocks {list(points)} <| " for points in step.blocks),
            ]
            for point, then in zip(step.points, step.then, strict=True):
                parts += [f".reply {point} (", then, ") <| "]
            return [*parts, ".stop"]
        case _:
            assert_never(step.rule)


def local_win(win: LocalWin) -> str:
    cases = (f"⟨#{list(replies)}, {number}, {optional(symmetry)}⟩" for replies, number, symmetry in win.cases)
    return f"⟨#{list(win.stones)}, #{list(win.gifts)}, {optional(win.move)}, {listing(cases)}⟩"


def guard(stated: Guard) -> str:
    cases = (f"⟨{number}, {optional(symmetry)}⟩" for number, symmetry in stated.cases)
    return f"⟨#{list(stated.stones)}, #{list(stated.seen)}, {listing(cases)}⟩"


def certificate(lemmas: int, claims: list[Claim]) -> Iterator[str]:
    cited = (f"(⟨.{c.player}, .{c.goal}, {optional(c.budget)}⟩, {citation(c.citation)})" for c in claims)
    yield (
        "noncomputable def certificate : Certificate where\n"
        "  game := board\n"
        f"  lemmas := {listing(f'lemma{number}' for number in range(lemmas))}\n"
        f"  claims := {listing(cited)}"
    )
    yield "theorem accepted : certificate.check := by decide +kernel"


def theorem(name: str, meaning: str, claims: list[Claim]) -> str:
    statements = (f"Can{c.goal.title()} .{c.player} {optional(c.budget)} board" for c in claims)
    proofs = [f"certificate.sound accepted (List.mem_of_getElem? (i := {i}) rfl)" for i in range(len(claims))]
    proof = proofs[0] if len(proofs) == 1 else "⟨" + ",\n   ".join(proofs) + "⟩"
    sentence = meaning[0].upper() + meaning[1:]
    return f"/-- {sentence}. -/\ntheorem {name} : {' ∧ '.join(statements)} :=\n  {proof}"


def listing(items: Iterable[str]) -> str:
    return f"[{', '.join(items)}]"


def point_list(mask: int) -> str:
    return str(points_of(mask))


def optional(number: int | None) -> str:
    return "none" if number is None else f"(some {number})"


def schedule(turns: Schedule, his: str, hers: str) -> str:
    opening, cycle = (listing(his if turn else hers for turn in part) for part in (turns.prefix, turns.cycle))
    return f"{{ opening := {opening}, cycle := {cycle} }}"


def citation(cited: Step) -> str:
    return f"⟨{cited.lemma}, {f'some {list(cited.points)}' if cited.points else 'none'}⟩"


def string(name: str) -> str:
    r"""A Lean string literal.

    >>> print(string('α₂ "-/\n'))
    "α₂ \"-/\u000a"
    """
    # A lone surrogate is legal in JSON but is no character, so it stays spelt out.
    text = re.sub(r'["\\]', r"\\\g<0>", name.encode(errors="backslashreplace").decode())
    shown = (c if c.isprintable() or ord(c) > 0xFFFF else f"\\u{ord(c):04x}" for c in text)
    return f'"{"".join(shown)}"'
