"""The `qbf` engine: any QDIMACS solver, asked about each move of the winner's strategy."""

import math
import tempfile
from pathlib import Path

from verifier.engines.asking import prove_by_asking
from verifier.engines.formulas import qbf_of
from verifier.game.errors import EngineError
from verifier.proof.residual import Residual
from verifier.proof.writer import Lemma, ProofWriter
from verifier.runtime.limits import Limits
from verifier.runtime.process import Program, ProgramFault, words_of
from verifier.runtime.saving import named_in_errors

_TRUE, _FALSE = 10, 20  # the exit codes of the QDIMACS standard
_ADVICE = (
    ". Install DepQBF (on Debian or Ubuntu: apt install depqbf), "
    "or name another QDIMACS solver with --engine 'qbf:COMMAND'"
)


def decide(residual: Residual, out: ProofWriter, limits: Limits, command: str = "depqbf") -> Lemma:
    words = words_of(command, _ADVICE)

    def wins(attack: Residual) -> bool:
        formula = qbf_of(attack, symmetry=attack.points.bit_count() > 12)
        return run_solver(words, formula.dimacs(quantified=True), limits)

    root = residual if wins(residual) else residual.dual()
    return prove_by_asking(root, wins, f"the QBF solver {words[0]}", out, limits)


def run_solver(words: list[str], qdimacs: str, limits: Limits) -> bool:
    with tempfile.TemporaryDirectory(prefix="tictacproof-") as folder:
        path = Path(folder, "question.qdimacs")
        with named_in_errors(path):
            path.write_bytes(qdimacs.encode())
        try:
            with Program([*words, str(path)], math.inf, limits) as solver:
                code, _ = solver.run()
                if code not in (_TRUE, _FALSE):
                    raise solver.crash()
        except ProgramFault as fault:
            raise EngineError(f"the QBF solver {words[0]} {fault}; it must exit with 10 or 20") from None
    return code == _TRUE
