"""What makes a survey's folder an archive for a referee: the family certificate and the checkers."""

from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from verifier.checking.certificates import FAMILY, first_word
from verifier.checking.families import FAMILY_FILE, certify_family, family_named, require_listing
from verifier.designs.enumerate.certifying import TooLarge, shape_of
from verifier.designs.names import Name
from verifier.game.board import Board
from verifier.game.errors import InputError, InvalidCertificate
from verifier.game.query import MovesLike
from verifier.runtime.folders import own_file
from verifier.runtime.limits import Limits
from verifier.runtime.saving import save_text

_CHECKERS = "checker.py", "exact_checker.py", "family_checker.py", "survey_checker.py"
_GUIDE = """A certified survey of {family}

family.cert.gz proves that every {family} is isomorphic to one of the designs that it lists.
certificates/N.cert.gz proves the outcome of a game on the N-th of them.

To check all of it, with nothing but Python 3.9 or later, run this in the survey's folder:

    python3 -I -S checkers/survey_checker.py .

It prints what is proved. You trust only the four files in checkers/, so read them, or compare them
with those of tictacproof. With tictacproof installed, `tictacproof check .` does the same, sooner.
The tables and the journal are not trusted.
"""


def obstacle_to_certifying(family: object, moves: MovesLike) -> str:
    if moves:
        raise InputError(
            "--certify is about all designs of a family, whose points have no names: drop --moves"
        )
    try:
        shape_of(family_named(family))
    except TooLarge as error:
        return str(error)
    return ""


def require_room(folder: Path) -> None:
    """A survey's folder may hold the user's files too, and under these very names."""
    openings = {f"checkers/{name}": f'"""usage: python3 -I -S {name}' for name in _CHECKERS}
    for name, opening in {**openings, "checkers/README.txt": _GUIDE.partition("{")[0]}.items():
        if (path := own_file(folder / name)).exists() and not path.read_bytes().startswith(opening.encode()):
            raise InputError(f"--certify would replace {path}, which no survey wrote: move it away")
    if (path := own_file(folder / FAMILY_FILE)).exists() and first_word(path) != FAMILY:
        raise InputError(f"--certify would replace {path}, which is no family certificate: move it away")


def write_archive(folder: Path, name: Name, boards: list[Board], limits: Limits) -> None:
    if not _is_certified(folder / FAMILY_FILE, name, boards, limits):
        certify_family(name, boards, limits).save(folder / FAMILY_FILE)
    (folder / "checkers").mkdir(exist_ok=True)
    for checker in _CHECKERS:
        save_text(folder / "checkers" / checker, files("verifier").joinpath(checker).read_text("utf-8"))
    save_text(folder / "checkers" / "README.txt", _GUIDE.format(family=name))


def _is_certified(path: Path, name: Name, boards: list[Board], limits: Limits) -> bool:
    with suppress(InputError, InvalidCertificate):
        require_listing(path, name, boards, limits)
        return True
    return False
