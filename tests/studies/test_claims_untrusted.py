"""A claims file that someone else wrote runs nothing, waits for nothing and spoils no file."""

import gzip
import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from support.command import COMMAND
from support.paths import INPUTS

import verifier
from verifier import InputError
from verifier.runtime import workers

HEAD = 'version = 2\n{}\n[[claim]]\nid = "a"\nsource = "b"\nstatement = "c"\nstatus = "confirmed"\n'
FANO = 'boards = ["fano"]\nexpect = { tic-tac-toe = "first" }\n'
FAMILY = 'families = ["sts:7"]\ncertified = true\nexpect = { points = 7 }'


@pytest.fixture
def paper(tmp_path, monkeypatch):
    """Writes `paper/claims.toml`, beside the user's `outside.txt` and `elsewhere/`."""
    monkeypatch.setattr(workers, "can_start_processes", lambda: False)
    (tmp_path / "paper").mkdir()
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "outside.txt").write_text("mine")

    def write(*pieces, top=""):
        path = tmp_path / "paper/claims.toml"
        path.write_text(HEAD.format(top) + "".join(f"[[claim.evidence]]\n{piece}\n" for piece in pieces))
        return path

    return write


def saved_as(name, piece=FANO):
    return f'{piece}certificate = "{name}"'


def assert_saving_is_refused(path, cause, **options):
    def everything():
        return {each: each.is_file() and each.read_bytes() for each in path.parents[1].rglob("*")}

    before = everything()
    with pytest.raises(InputError, match=cause):
        verifier.claims(path, save=True, **options)
    assert everything() == before


def test_a_file_runs_no_program(command, tmp_path):
    run = command("claims", INPUTS / "claims/runs-a-program.toml")
    assert run.code == 2 and "--engine" in run.err and list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("engine", ["qbf:", "qbf:touch ran", " qbf:touch ran", "anything"])
def test_a_file_names_only_our_own_engines(paper, engine):
    with pytest.raises(InputError, match="the engine"):
        verifier.claims(paper(f'{FANO}full = true\nengine = "{engine}"'))


def test_the_user_can_give_an_outside_solver(paper, command, tmp_path):
    (tmp_path / "solver.py").write_text("open('ran', 'w').close()")
    run = command("claims", paper(FANO), "--engine", f"qbf:{sys.executable} solver.py")
    assert run.code == 4 and "must exit with 10 or 20" in run.err and (tmp_path / "ran").exists()


def test_the_users_engine_overrules_the_files_where_it_can_play(paper):
    path = paper('boards = ["3x3"]\nexpect = { maker-breaker = "first", misere = "draw" }\nengine = "auto"')
    (piece,) = verifier.claims(path, engine="brute").claims[0].evidence
    assert piece.description == "3x3: Maker wins (by brute), Ophelia draws misere"
    with pytest.raises(InputError, match="unknown engine"):
        verifier.claims(path, engine="anything")


@pytest.mark.parametrize("name", ["-", "pipe", "pipe#1", "/dev/null", "/dev/stdin", ".", "a\\u0000b"])
@pytest.mark.parametrize(
    "piece",
    [
        'boards = ["NAME"]\nexpect = { points = 1 }',
        'families = ["NAME"]\nexpect = { points = 1 }',
        'boards = ["3x3"]\nexpect = { same_as = "NAME" }',
        'boards = ["3x3"]\naudit = { claim = "draw", cases = "NAME" }\nexpect = { audit = "holds" }',
        'boards = ["3x3"]\naudit = { claim = "draw", pairing = "NAME" }\nexpect = { audit = "holds" }',
    ],
)
def test_only_plain_files_are_opened(paper, tmp_path, piece, name):
    os.mkfifo(tmp_path / "paper/pipe")
    with pytest.raises(InputError, match=r"no such file|a pipe, a device"):
        verifier.claims(paper(piece.replace("NAME", name)))


def test_a_pipe_is_no_certificate(paper, tmp_path):
    (tmp_path / "paper/families").mkdir()
    for name in ("p.cert", "p.zip", "families/bibd-7-3-1.cert.gz"):
        os.mkfifo(tmp_path / "paper" / name)
    result = verifier.claims(paper(saved_as("p.cert"), saved_as("p.zip"), FAMILY))
    assert [piece.passed for piece in result.claims[0].evidence] == [False] * 3


def test_standard_input_is_not_read_even_from_a_file(paper, tmp_path):
    (tmp_path / "input.txt").write_text("1 2\n2 3\n")
    path = paper('boards = ["/dev/stdin"]\nexpect = { points = 3 }')
    with open(tmp_path / "input.txt") as given:
        run = subprocess.run([*COMMAND, "claims", path], stdin=given, capture_output=True, text=True)
    assert run.returncode == 2 and "standard input" in run.stderr


def test_saving_outside_is_refused(paper, command, tmp_path):
    path = shutil.copy(INPUTS / "claims/saves-outside.toml", tmp_path / "paper")
    run = command("claims", path, "--save")
    assert run.code == 2 and "--save-under" in run.err
    run = command("claims", path, "--save-under", tmp_path)
    assert run.code == 2 and "not a certificate" in run.err
    assert (tmp_path / "outside.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("top", "piece"),
    [
        ('certificates = "../elsewhere"', saved_as("p.cert")),
        ('certificates = "../paper-2"', saved_as("p.cert")),
        ('certificates = "../elsewhere"', FAMILY),
        ('certificates = "families"', saved_as("p.cert")),
        ("", saved_as("TOP/elsewhere/p.cert")),
        ("", saved_as("new/../../p.cert")),
        ("", saved_as("link.cert")),
        ("", FAMILY),
        ("", 'families = ["td:4,6"]\ncertified = true\ncount = 0'),
    ],
)
def test_no_path_or_link_leads_out(paper, tmp_path, top, piece):
    (tmp_path / "paper/families").symlink_to("../elsewhere")
    (tmp_path / "paper/link.cert").symlink_to("../elsewhere/p.cert")
    harmless = saved_as(tmp_path / "paper/harmless.cert")
    path = paper(harmless, piece.replace("TOP", str(tmp_path)), harmless, top=top)
    assert_saving_is_refused(path, "is not below")


def test_the_command_line_allows_another_folder(paper, tmp_path):
    path = paper(saved_as("../made/../elsewhere/p.cert"), FAMILY, top='certificates = "../elsewhere"')
    for _ in ("written", "replaced"):
        assert verifier.claims(path, save_under=tmp_path / "elsewhere").as_recorded
    assert verifier.claims(path).as_recorded and not (tmp_path / "made").exists()


def test_only_certificates_are_replaced(paper, tmp_path):
    folder, proof = tmp_path / "paper", verifier.solve("3x3").certificate.text()
    (folder / "notes.cert").write_text("tictacproof solve 3x3\n")
    (folder / "notes.cert.gz").write_bytes(gzip.compress(b"notes"))
    (folder / "folder.cert").mkdir()
    (folder / "loop.cert").symlink_to("loop.cert")
    (folder / "families").mkdir()
    (folder / "families/bibd-7-3-1.cert.gz").write_text("notes")
    for name, members in (("mixed.zip", [proof, "notes"]), ("ours.zip", [proof, proof])):
        with zipfile.ZipFile(folder / name, "w") as archive:
            for number, text in enumerate(members):
                archive.writestr(f"{number}.cert", text)
    for name in ("notes.cert", "notes.cert.gz", "folder.cert", "loop.cert", "mixed.zip", "claims.toml"):
        assert_saving_is_refused(paper(saved_as(name)), "is not a certificate")
    assert_saving_is_refused(paper(FAMILY), "is not a certificate")
    assert_saving_is_refused(paper(saved_as("notes.cert/p.cert")), "is no folder")
    assert_saving_is_refused(paper(saved_as("conftest.py")), "must end in")
    path = paper(saved_as("ours.zip"))
    assert verifier.claims(path, save=True).as_recorded and verifier.claims(path).as_recorded


@pytest.mark.parametrize(
    ("first", "second"), [("p.cert", "./p.cert"), ("p.zip", "p.zip"), ("p.cert", "p.cert/q.cert")]
)
@pytest.mark.parametrize("rest", ["", "\nfull = true"])
def test_two_proofs_do_not_share_a_path(paper, first, second, rest):
    other = saved_as(second, FANO.replace("tic-tac-toe", "maker-breaker")) + rest
    assert_saving_is_refused(paper(saved_as(first), other), "Give each its own file")


def test_one_proof_may_serve_twice(paper):
    path = paper(saved_as("p.cert"), saved_as("p.cert") + '\nrole = "informs"')
    assert verifier.claims(path, save=True).as_recorded and verifier.claims(path).as_recorded


def test_several_proofs_need_a_zip(paper):
    family = FANO.replace('boards = ["fano"]', 'families = ["sts:7"]')
    assert_saving_is_refused(paper(saved_as("p.cert", family)), r"Name a \.zip")
    assert verifier.claims(paper(saved_as("p.cert", family + "count = 1\n")), save=True).as_recorded
