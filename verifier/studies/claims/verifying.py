"""Checking one piece of evidence. Theorems have their own module, since one run of Lean serves them all."""

from fractions import Fraction

from verifier.designs.enumerate.stored import WrongCatalogue
from verifier.game.errors import InvalidCertificate
from verifier.runtime.limits import Limits
from verifier.studies.claims.classifications import RefusedFamily
from verifier.studies.claims.evidence import BoardFacts, EmptyFamilies, Parameters
from verifier.studies.claims.facts import Facts, NothingToTest
from verifier.studies.claims.proofs import Proofs
from verifier.studies.claims.results import Checked, Trace
from verifier.studies.claims.selecting import boards_of, certified_designs
from verifier.studies.claims.setting import Setting

Computed = Parameters | EmptyFamilies | BoardFacts


def check_evidence(evidence: Computed, setting: Setting, limits: Limits) -> Checked:
    match evidence:
        case Parameters():
            return _check_parameters(evidence)
        case EmptyFamilies():
            return _check_empty(evidence, setting, limits)
        case BoardFacts():
            return _check_boards(evidence, setting, limits)


def _check_parameters(evidence: Parameters) -> Checked:
    v, k, index = evidence.parameters
    found = {
        "admissible": index * (v - 1) % (k - 1) == 0 and index * v * (v - 1) % (k * (k - 1)) == 0,
        "v_mod_k(k-1)": v % (k * (k - 1)),
        "above_maker_bound": v > k * (k - 1) * Fraction(2) ** (k - 3) + 1,
        "below_breaker_bound": (2 * v + k - 1) ** 2 < (k + 1) ** 2 + k * (k - 1) * 2 ** (k + 2),
    }
    wrong = [f"{key} is {found[key]}" for key, value in evidence.expect.items() if found[key] != value]
    return Checked(not wrong, detail=", ".join(wrong), contradicts=bool(wrong))


def _check_empty(evidence: EmptyFamilies, setting: Setting, limits: Limits) -> Checked:
    try:
        boards = sum(len(certified_designs(family, setting, limits)) for family in evidence.families)
    except RefusedFamily as error:
        return Checked(False, detail=str(error))
    return Checked(False, boards, _there_are(boards), contradicts=True) if boards else Checked(True)


def _check_boards(evidence: BoardFacts, setting: Setting, limits: Limits) -> Checked:
    wanted, trace = evidence.expectation, Trace()
    proofs = Proofs(evidence.proving, setting, trace, limits)
    boards = matching = 0
    witness = ""
    try:
        for number, board in enumerate(boards_of(evidence, setting, trace, limits), 1):
            facts = Facts(board, number, evidence, setting, proofs, trace, limits)
            if facts.difference(wanted.where):
                continue
            difference = facts.difference(wanted.expect)
            boards, matching = boards + 1, matching + (not difference)
            if not witness and bool(difference) == (wanted.matches == "all"):
                witness = f"{board.name}: {difference or 'it has these facts'}"
    except InvalidCertificate as error:
        return Checked(False, boards, f"{evidence.proving.certificate} was refused: {error}", trace=trace)
    except (WrongCatalogue, RefusedFamily, NothingToTest) as error:
        return Checked(False, boards, str(error), trace=trace)
    if not boards or wanted.count not in (None, boards):
        return Checked(False, boards, _there_are(boards), trace=trace)
    if not {"all": matching == boards, "some": matching > 0, "none": matching == 0}[wanted.matches]:
        return Checked(False, boards, witness or "no board has these facts", contradicts=True, trace=trace)
    proofs.save()
    return Checked(True, boards, proofs.remark(), trace=trace)


def _there_are(boards: int) -> str:
    return "there is 1 such board" if boards == 1 else f"there are {boards:,} such boards"
