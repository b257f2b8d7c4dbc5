"""The ledger's theorems pass Lean's audit, and the audit refuses what would weaken one."""

import shutil
import subprocess
from pathlib import Path

import pytest
from support.lean import BUILD, build
from support.paths import ROOT

from verifier.runtime.limits import Limits
from verifier.studies.claims import claims_file, theorems
from verifier.studies.claims.evidence import Theorem

pytestmark = pytest.mark.outside

APPLIED = "theorem Instance.t : 1 = 1 := TicTacProof.t 1"
SOUND = "theorem t : ∀ n : Nat, n = n :=\n  fun _ => rfl"


def test_each_named_theorem_exists_with_the_standard_axioms() -> None:
    build()
    ledger = claims_file.read(ROOT / "instances/claims.toml")
    cited = {e.theorem: e.states for claim in ledger.claim for e in claim.evidence if isinstance(e, Theorem)}
    assert cited and theorems.audit_theorems(Limits()) == theorems.Audited(cited)


def built_project(folder: Path, theorem: str, instance: str) -> None:
    build()
    for name in ("build.sh", "AuditTheorems.lean", "lean-toolchain"):
        shutil.copy(BUILD.parent / name, folder)
    (folder / "lakefile.toml").write_text(
        'name = "t"\ndefaultTargets = ["Theorems"]\n[[lean_lib]]\nname = "Theorems"\nglobs = ["Theorems.*"]\n'
    )
    (folder / "Theorems.lean").write_text(f"namespace TicTacProof\n{theorem}\n")
    (folder / "Theorems").mkdir()
    (folder / "Theorems/Instances.lean").write_text(f"import Theorems\nnamespace TicTacProof\n{instance}\n")
    (folder / "Empty.lean").touch()
    subprocess.run([folder / "build.sh", folder / "Empty.lean"], check=True, capture_output=True)


@pytest.mark.parametrize(
    ("theorem", "instance", "cause"),
    [
        (SOUND.replace("rfl", "sorry"), APPLIED, "t uses the axiom sorryAx"),
        (f"axiom Our.gap : False\n{SOUND.replace('rfl', 'Our.gap.elim')}", APPLIED, "Our.gap"),
        (SOUND, "", "t has no instance"),
        (SOUND, "theorem Instance.t : 1 = 1 := rfl", "does not apply it"),
    ],
)
def test_the_audit_of_theorems_refuses(
    theorem: str, instance: str, cause: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    built_project(tmp_path, theorem, instance)
    monkeypatch.setattr(theorems, "LEAN_FOLDER", tmp_path)
    audited = theorems.audit_theorems(Limits())
    assert audited and not audited.statements and cause in audited.fault


def test_a_statement_changed_since_the_build_is_not_taken(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    built_project(tmp_path, SOUND, APPLIED)
    monkeypatch.setattr(theorems, "LEAN_FOLDER", tmp_path)
    assert theorems.audit_theorems(Limits()) == theorems.Audited({"t": "∀ n : Nat, n = n"})
    source = tmp_path / "Theorems.lean"
    source.write_text(source.read_text().replace("n = n", "n = 0"))
    assert theorems.audit_theorems(Limits()) is None
