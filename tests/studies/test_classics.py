import pytest
from support.paths import ROOT

import verifier
from verifier.studies.claims.report import as_markdown

CLASSICS = "instances/classics.toml"


@pytest.mark.outside
def test_the_published_results_and_their_page():
    result = verifier.claims(ROOT / CLASSICS)
    assert result.as_recorded and not result.reason
    assert as_markdown(result.title, result.claims) + "\n" == (ROOT / "docs/classics.md").read_text()


def test_the_n_pentomino_wins_on_a_smaller_board_than_the_tables_say(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # the file ships with the package
    (claim,) = verifier.claims(CLASSICS, only=["harary-N5"], jobs=1).claims
    assert claim.status == "corrected" and claim.as_recorded
