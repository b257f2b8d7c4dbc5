"""What a run of a claims file finds."""

from collections import defaultdict
from dataclasses import dataclass, field

from verifier.game.hooks import Displayed


@dataclass
class Trace:
    """What the check of one piece really did. The report takes these from here, never from the file.

    `games`, `engines` and `read` are by the key of a fact: its games, the named engines that solved it, and
    whether a stored certificate was accepted for it. `kept` are the points that `each` left in place, and
    `proof` is the size and hash of a proof that was made for comparison with the record.
    """

    games: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    engines: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    read: set[str] = field(default_factory=set)
    kept: set[str] = field(default_factory=set)
    proof: tuple[int, str] | None = None
    certificates: int = 0
    audit_searched: bool = False


@dataclass(frozen=True)
class Checked:
    """`passed` is None where the evidence was not run. `detail` says why it was not, or why it failed."""

    passed: bool | None
    boards: int = 0
    detail: str = ""
    contradicts: bool = False  # it failed on a computed fact, not on a broken certificate
    trace: Trace = field(default_factory=Trace)


@dataclass(frozen=True)
class EvidenceResult:
    """`passed` is None where the evidence was not run. `rests_on` has terms that docs/trust.md defines.

    For a Lean theorem, `theorem` is its name and `states` its statement.
    """

    role: str
    description: str
    passed: bool | None
    boards: int
    certificates: int
    detail: str
    contradicts: bool
    rests_on: tuple[str, ...] = ()
    theorem: str = ""
    states: str = ""


@dataclass(frozen=True)
class ClaimResult:
    """`status` is what this run showed, and `recorded` is what the file says.

    `as_recorded` is false if evidence failed, or if its roles could never give the recorded status. It stays
    true where evidence was merely not run. `general` marks a statement about infinitely many boards.
    """

    id: str
    source: str
    statement: str
    status: str
    recorded: str
    as_recorded: bool
    general: bool
    note: str
    evidence: tuple[EvidenceResult, ...]


@dataclass(frozen=True)
class ClaimsResult(Displayed):
    """The record is borne out only if the result is both `as_recorded` and `complete`.

    `complete` says that every piece of evidence was run, and `reason` names the limit that cut the run
    short, if one did. `by_status` has the ids of the claims under each status that this run computed.
    """

    title: str
    claims: tuple[ClaimResult, ...]
    as_recorded: bool
    reason: str = ""
    complete: bool = False
    by_status: dict[str, list[str]] = field(default_factory=dict)
