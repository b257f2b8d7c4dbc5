"""The one place that decides whether a certificate's claims answer a question (docs/certificates.md)."""

from verifier import checker
from verifier.game.conventions import GENERAL
from verifier.game.errors import InvalidCertificate
from verifier.game.outcome import Outcome, count_of, in_words


def read_as(verdict: checker.Verdict, kind: str) -> checker.Verdict:
    """A `general` certificate may be about any kind of game. Its families are compared all the same."""
    if verdict.game.kind != GENERAL:
        return verdict
    game = verdict.game._replace(kind=kind)
    return verdict._replace(game=game, outcome=checker.outcome_of(game, verdict.claims))


def answer_to(verdict: checker.Verdict, depth: int | None) -> Outcome:
    """Who wins or, with a depth, whether the first player wins within it. Less than that is refused."""
    outcome = Outcome(checker.answer(verdict, depth))
    if depth is not None or outcome is not Outcome.NOT_WITHIN_DEPTH:
        return outcome
    if (held := depth_held(verdict)) is not None:
        moves = count_of(held, "move")
        raise InvalidCertificate(
            f"it proves only that the first player has no win within {moves}, and no depth was asked"
        )
    if verdict.game.second:
        raise InvalidCertificate(
            "it proves that the first player has no win, but not whether the second has one, "
            "so it answers only a question with a depth"
        )
    return Outcome.DRAW  # she has no set to win with


def depth_held(verdict: checker.Verdict) -> int | None:
    """For how many of his moves the second player is proved to hold; None for all of them."""
    budgets = [budget for player, goal, budget in verdict.claims if (player, goal) == ("second", "hold")]
    return None if None in budgets else max(budget or 0 for budget in budgets)


def require_claim(claimed: Outcome, answer: Outcome, whole: Outcome, kind: str, depth: int | None) -> None:
    """`whole` is the outcome with no depth: Breaker's win and a draw keep their meaning beside one."""
    if claimed is answer or (claimed is whole and claimed in (Outcome.SECOND, Outcome.DRAW)):
        return
    proved = f"it proves that {in_words(answer, kind, depth)}"
    if claimed is Outcome.NOT_WITHIN_DEPTH and depth is None:
        raise InvalidCertificate(
            f"{proved}; the claim not-within-depth needs a depth, and no depth was asked"
        )
    raise InvalidCertificate(f"{proved}, not that {in_words(claimed, kind)}")
