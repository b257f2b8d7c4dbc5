"""Where the tests find the project's files."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
INPUTS = ROOT / "tests/inputs"
CERTIFICATES = ROOT / "tests/certificates"
ACCEPTED = sorted((CERTIFICATES / "accepted").glob("*.cert"))
VERSION_2 = [path for path in ACCEPTED if path.name.startswith("v2-")]
PAPERS_TD = ROOT / "instances/td-4-4-paper.txt"
SHARED = ROOT.parent / "shared"
