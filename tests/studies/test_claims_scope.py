import pytest

import verifier

CLAIM = """version = 1
[[claim]]
id = "a"
source = "b"
statement = "c"
status = "confirmed"
[[claim.evidence]]
{}
expect = {{ maker-breaker = "first" }}
"""


def test_one_construction_is_never_called_every_class(tmp_path):
    (tmp_path / "claims.toml").write_text(CLAIM.format('families = ["S(3,4,16)", "sts:7"]'))
    (evidence,) = verifier.claims(tmp_path / "claims.toml", jobs=1).claims[0].evidence
    assert evidence.description.startswith("the standard S(3,4,16), every class of sts:7: ")


def test_a_file_with_two_readings_confirms_nothing(tmp_path):
    (tmp_path / "edges.csv").write_text("source,target\n1,2\n2,3\n3,4\n")
    (tmp_path / "claims.toml").write_text(CLAIM.format('boards = ["edges.csv"]'))
    with pytest.raises(verifier.InputError, match="more than one way"):
        verifier.claims(tmp_path / "claims.toml", jobs=1)
