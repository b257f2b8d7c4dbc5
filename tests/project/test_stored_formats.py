"""What users stored must open in every later release. Add a folder for each version, and never edit one."""

import json
import shutil

from support.paths import ROOT
from support.proofs import parsed_of, play_every_line

import verifier
from verifier.proof.certificate import lines_of

VERSION_1 = ROOT / "tests/stored/v1"
VERSION_2 = ROOT / "tests/stored/v2"
VERSION_3 = ROOT / "tests/stored/v3"
WORK_1 = ROOT / "tests/stored/work-v1"


def test_certificates_of_both_kinds():
    for name, game in (("draw", "tic-tac-toe"), ("misere", "misere")):
        assert verifier.check(VERSION_1 / f"proofs/{name}.cert.gz", "3x3", game=game).outcome == "draw"


def test_a_certificate_of_version_1_is_explained_and_played():
    proof = VERSION_1 / "proofs/draw.cert.gz"
    assert next(lines_of(proof)) == b"tictacproof 1\n"
    assert "Theorem. The game is a draw." in verifier.explain(proof, as_is=True)
    assert json.loads(verifier.explain(proof, "json"))["outcome"] == "draw"
    assert "lemma 0 hold" in verifier.explain(proof, "html")
    assert play_every_line(parsed_of(proof))["block"]


def test_a_certificate_with_twins():
    proof = VERSION_3 / "proofs/hex-5.cert.gz"
    assert next(lines_of(proof)) == b"tictacproof 3\n" and any(b" T " in line for line in lines_of(proof))
    assert verifier.check(proof, "hex:5", claim="maker").outcome == "first"


def test_a_certificate_with_local_wins():
    proof = VERSION_3 / "proofs/l-pentomino.cert.gz"
    assert any(b" Z " in line for line in lines_of(proof))
    assert verifier.check(proof, "polyomino:L5,7,7", claim="xeno").outcome == "first"


def test_a_certificate_with_guards():
    proof = VERSION_3 / "proofs/td-5-5.cert.gz"
    assert any(b" H " in line for line in lines_of(proof))
    assert verifier.check(proof, "td:5,5", claim="breaker").outcome == "second"


def test_a_variation_with_lemmas():
    proof = VERSION_3 / "proofs/misere.cert.gz"
    assert next(lines_of(proof)) == b"tictacproof-exact 3\n"
    assert verifier.check(proof, "3x3", game="misere").outcome == "draw"
    assert verifier.strategy(proof, "first").move() == "5"


def test_a_finished_work_folder():
    assert verifier.check(WORK_1 / "finished", "td:4,5", claim="draw").valid


def test_an_unfinished_work_folder_goes_on(tmp_path):
    folder = shutil.copytree(WORK_1 / "unfinished", tmp_path / "work")
    result = verifier.solve("cube:4,3", "maker-breaker", work=folder, jobs=1)
    assert (result.outcome, result.resumed) == ("first", True)
    pieces = [path.relative_to(WORK_1 / "unfinished") for path in WORK_1.glob("unfinished/volumes/*/*.gz")]
    assert pieces and all(
        (folder / p).read_bytes() == (WORK_1 / "unfinished" / p).read_bytes() for p in pieces
    )


def test_a_certified_survey():
    result = verifier.check(VERSION_2 / "certified", family="td:3,4", claim="maker")
    assert result.complete and result.count == 2


def test_a_claims_file():
    result = verifier.claims(VERSION_1 / "claims.toml", jobs=1)
    assert {claim.id: claim.status for claim in result.claims} == {"draw": "confirmed", "breaker": "refuted"}
    assert result.as_recorded


def test_a_claims_file_with_proofs():
    result = verifier.claims(VERSION_2 / "claims.toml", jobs=1)
    assert result.as_recorded and [claim.status for claim in result.claims[:2]] == ["proved", "proved"]
    assert result.claims[2].evidence[0].theorem == "theorem_3_6"


def test_a_claims_file_with_a_long_run(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert not verifier.claims(VERSION_3 / "claims.toml", jobs=1).complete and not list(tmp_path.iterdir())
    result = verifier.claims(VERSION_3 / "claims.toml", full=True, jobs=1)
    assert result.as_recorded and result.complete and not list((tmp_path / "tictacproof/runs").iterdir())


def test_a_survey_resumes_with_every_row(tmp_path):
    folder = shutil.copytree(VERSION_1 / "survey", tmp_path / "survey")
    result = verifier.survey("td:3,4", "maker-breaker", out=folder, jobs=1)
    assert (result.resumed, result.complete) == (2, True)
    stored, rewritten = (json.loads((f / "survey.json").read_text()) for f in (VERSION_1 / "survey", folder))
    for old, new in zip(stored["rows"], rewritten["rows"], strict=True):
        assert old.items() <= new.items()
