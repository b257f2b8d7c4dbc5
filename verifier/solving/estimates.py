"""A guess of who wins, and of what the proof would take."""

from dataclasses import dataclass

from verifier.game.asked import Asked
from verifier.game.outcome import Outcome
from verifier.runtime.progress import amount_of_bytes, amount_of_time


@dataclass(frozen=True)
class Estimate:
    """A guess from samples, which proves nothing.

    `likely` is the outcome that they point to. `seconds` is the processor time of the whole run, and
    `proof_bytes` the length of its proof before compression. Samples measure the `search` engine alone, and
    `other_engine` names one that suits the board and may be far quicker.
    """

    likely: Outcome
    seconds: float
    proof_bytes: int
    other_engine: str | None = None

    def in_words(self, asked: Asked) -> str:
        caveat = (
            f" That is for the search engine; {self.other_engine}, which auto also tries, may be far quicker."
        )
        return (
            f"A guess from samples, which proves nothing: {asked.outcome_in_words(self.likely)}, "
            f"and the proof would take {amount_of_time(self.seconds)} of processor time "
            f"and {amount_of_bytes(self.proof_bytes)}.{caveat if self.other_engine else ''}"
        )
