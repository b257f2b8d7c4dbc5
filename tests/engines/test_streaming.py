"""Proofs that leave the memory as they are found."""

import gzip
import hashlib
import pickle
from pathlib import Path

import pytest

import verifier
from verifier.engines import proving, search
from verifier.game.query import Query
from verifier.posing.questions import pose
from verifier.proof import spool
from verifier.proof.certificate import lines_of, stored_path
from verifier.runtime.limits import Limits


def first_words(certificate):
    return {line.split()[0] for line in lines_of(certificate)}


@pytest.mark.parametrize(("memory", "jobs"), [("5M", 1), ("8M", 2)])
@pytest.mark.parametrize(
    ("board", "game", "outcome"), [("td:5,7", "tic-tac-toe", "draw"), ("cube:4,3", "maker-breaker", "first")]
)
def test_a_proof_goes_on_when_its_memory_is_full(board, game, outcome, memory, jobs):
    proof = proving.prove(pose(board, Query(game)), search.decide, Limits.of(memory=memory, jobs=jobs))
    assert b"forget" in first_words(proof)
    assert verifier.check(proof, board, game=game).outcome == outcome


def test_a_shortest_win_joins_two_proofs():
    result = verifier.solve("mnk:5,5,4", "maker-breaker", shortest=True)
    assert result.depth == 5 and result.certificate.text().count("\nclaim ") == 2


def test_a_large_proof_is_stored_compressed_and_reads_the_same(monkeypatch, tmp_path):
    text = verifier.solve("td:4,5").certificate.text().encode()
    monkeypatch.setattr(spool, "_BYTES_WORTH_PACKING", 1000)
    packed = verifier.solve("td:4,5").certificate
    assert gzip.decompress(Path(stored_path(packed)).read_bytes()) == text

    packed.save(tmp_path / "plain.cert")
    packed.save(tmp_path / "packed.cert.gz")
    assert gzip.decompress((tmp_path / "packed.cert.gz").read_bytes()) == text
    assert (tmp_path / "plain.cert").read_bytes() == Path(packed).read_bytes() == text
    for certificate in packed, pickle.loads(pickle.dumps(packed)):
        assert (certificate.size, certificate.text().encode()) == (len(text), text)
        assert certificate.sha256() == hashlib.sha256(text).hexdigest()
        assert verifier.check(certificate, "td:4,5").outcome == "draw"
