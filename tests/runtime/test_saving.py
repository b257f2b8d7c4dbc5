"""Nothing is lost by writing a file."""

import gzip
import os
import re
import subprocess

import pytest
from support.command import COMMAND

import verifier
from verifier.runtime.saving import save_text

WRITERS = [
    "convert fano",
    "solve fano",
    "encode fano --to qdimacs",
    "enumerate sts:7",
    "audit fano --claim xeno",
    "minimize 3x3 --keep maker-breaker=maker",
]


@pytest.mark.parametrize("words", WRITERS)
def test_standard_output_is_written_through_and_gz_compresses(words, command, tmp_path):
    assert command(*words.split(), "-o", "packed.gz").code == 0
    (log := tmp_path / "log").write_bytes(b"before\n")
    with log.open("ab") as stream:
        subprocess.run([*COMMAND, *words.split(), "-o", "/dev/stdout"], stdout=stream, check=True)
    assert log.read_bytes() == b"before\n" + gzip.decompress((tmp_path / "packed.gz").read_bytes())


def test_a_packed_page_is_a_page(command, tmp_path):
    verifier.solve("fano").certificate.save(tmp_path / "fano.cert")
    assert command("explain", "fano.cert", "-o", "fano.html.gz").code == 0
    assert b"<html" in gzip.decompress((tmp_path / "fano.html.gz").read_bytes())


def test_another_open_descriptor_is_written_through(tmp_path):
    with (tmp_path / "log").open("a") as log:
        print("before", file=log, flush=True)
        save_text(f"/dev/fd/{log.fileno()}", "after\n")
    assert (tmp_path / "log").read_text() == "before\nafter\n"


def test_a_replaced_file_keeps_its_mode(tmp_path):
    (file := tmp_path / "file").write_text("old")
    file.chmod(0o640)
    (tmp_path / "soft").symlink_to(file)
    save_text(tmp_path / "soft", "new")
    assert (file.read_text(), file.stat().st_mode & 0o777) == ("new", 0o640)
    os.link(file, tmp_path / "hard")
    save_text(tmp_path / "hard", "newer")
    assert (file.read_text(), (tmp_path / "hard").read_text()) == ("new", "newer")
    assert len(list(tmp_path.iterdir())) == 3


def test_a_file_with_two_names_survives_a_full_disk(tmp_path):
    (tmp_path / "one").write_text("old")
    os.link(tmp_path / "one", tmp_path / "other")
    words = ["sh", "-c", 'ulimit -f 1; exec "$@"', "-", *COMMAND, "convert", "td:4,16", "-o", "one"]
    assert subprocess.run(words, cwd=tmp_path, capture_output=True).returncode == 2
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"one": "old", "other": "old"}


@pytest.mark.usefixtures("may_litter")
@pytest.mark.parametrize("words", ["solve fano", "audit fano --claim xeno"])
def test_a_failed_save_gives_the_verdict_and_keeps_the_proof(words, command):
    run = command(*words.split(), "-o", "/dev/full")
    assert run.code == 2 and "Xeno wins" in run.out and "/dev/full: No space left" in run.err
    assert verifier.check(re.search(r"kept in (\S+),", run.err)[1], "fano", claim="xeno").valid
    data = command(*words.split(), "-o", "/dev/full", "--json").json
    assert data["outcome"] == verifier.check(data["certificate"]).outcome == "first"
    assert "No space left" in data["error"]


@pytest.mark.usefixtures("may_litter")
@pytest.mark.parametrize(
    ("words", "result"),
    [
        ("table fano -o", "Xeno wins"),
        ("minimize 3x3 --keep maker-breaker=maker -o", "no sub-board has fewer"),
        ("enumerate sts:7 --certificate", "The proof is kept in"),
    ],
)
def test_a_failed_save_shows_what_was_computed(words, result, command):
    run = command(*words.split(), "/dev/full")
    assert run.code and result in run.out + run.err and "No space left" in run.err


def test_a_full_disk_is_named(command):
    run = command("convert", "fano", "-o", "/dev/full")
    assert run.code == 2 and "/dev/full: No space left" in run.err


@pytest.mark.parametrize("engine", ["search", "brute"])
def test_a_draft_that_cannot_be_written_is_named(engine, tmp_path):
    board = {"search": "td:4,5", "brute": "3x3"}[engine]
    words = ["sh", "-c", 'ulimit -f 2; exec "$@"', "-", *COMMAND, "solve", board, "--engine", engine]
    run = subprocess.run(words, capture_output=True, text=True, env={**os.environ, "TMPDIR": str(tmp_path)})
    assert run.returncode == 2 and f"{tmp_path}/tictacproof-" in run.stderr and "too large" in run.stderr
    assert not list(tmp_path.iterdir())
