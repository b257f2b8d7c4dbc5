"""The native checker as a program, held against the Python one."""

import gzip
import json
import re
import subprocess
from collections import Counter
from random import Random

import pytest
from support.author import TRIED_RULES, author_for
from support.eccentric import eccentric_certificate
from support.lean import breaker_wins, certificate, line_named
from support.mutants import mutant_of
from support.naive_prover import RULES, RULES_OF_VERSION_2, random_proof, rules_in, spell
from support.paths import CERTIFICATES, ROOT

from verifier import checker
from verifier.checking import native as native_check
from verifier.checking.verified import _report_of
from verifier.runtime.limits import Limits

FORK = certificate("0,1 0,2", "lemma 0 win 2 (PQ) 0,1 0,2 | | K 0\nclaim first win 2 #0")
# The last board for each kind of set, and the first for the next.
SIZES = [64, 65, 128, 129, 256, 257, 1024, 1025]


def outside(*values):
    return pytest.param(*values, marks=pytest.mark.outside)


def run(data, *options):
    return subprocess.run(
        [native_check.executable(), *map(str, options), "-"], input=data, capture_output=True
    )


def agreed(data, jobs=1):
    """The outcome, or the line at fault. For a valid file, the whole report must match."""
    done = run(data, "--jobs", jobs)
    try:
        verdict = checker.check(data)
    except checker.Invalid as error:
        line = line_named(str(error))
        assert (done.returncode, done.stdout, line_named(done.stderr.decode())) == (1, b"", line), data[:3000]
        return line
    report = [*_report_of(verdict), f"positions {verdict.positions}"]
    assert (done.returncode, done.stdout.decode().splitlines()) == (0, report), (done.stderr, data[:3000])
    return verdict.outcome


def listed(points):
    return ",".join(map(str, points))


def with_lemma(lemma, size):
    return certificate("", f"lemma 0 {lemma}\nlemma 1 hold - (QP) | | D\nclaim second hold - #1", size)


def spread(data, size, random):
    """The same proof, with its points strewn in order over a board of this size, up to the last."""
    lines = data.decode().split("\n")
    old_size = int(lines[2].split()[1])
    if size <= old_size:
        return data
    new = [*sorted(random.sample(range(size - 1), old_size - 1)), size - 1]
    lines[2:4] = f"points {size}", f"names {json.dumps([str(point) for point in range(size)])}"
    for i, line in enumerate(lines[4:], 4):
        words = line.split(" ")
        kept = 4 if words[0] in ("lemma", "claim") else 1
        rest = re.sub(r"(?<![#\d])\d+", lambda found: str(new[int(found[0])]), " ".join(words[kept:]))
        lines[i] = " ".join([*words[:kept], rest]).rstrip()
    return "\n".join(lines).encode()


@pytest.mark.parametrize(
    "path", sorted(CERTIFICATES.glob("[awm]*/*.cert")), ids=lambda path: f"{path.parent.name}/{path.stem}"
)
def test_the_folders(path):
    data, expected = path.read_bytes(), path.with_suffix(".expected").read_text(encoding="utf-8").strip()
    is_packed = data.startswith(b"\x1f\x8b")
    if not is_packed:
        assert agreed(data) == agreed(data, jobs=3)
    if path.parent.name == "accepted":
        assert native_check.check(path, checker.read_game(path), Limits()) == checker.check(path)
    elif is_packed:
        with pytest.raises(checker.Invalid, match=rf"line \d+: {expected}"):
            native_check.check(path, checker.read_game(FORK), Limits())
    else:
        assert expected in run(data).stderr.decode()


@pytest.mark.parametrize("proofs", [30, outside(1000)])
@pytest.mark.parametrize("version", [1, 2])
def test_both_agree_on_mutants(proofs, version):
    held, broken = Counter(), Counter()
    for seed in range(proofs):
        random = Random(seed)
        board, proof = random_proof(random, version)
        assert agreed(spell(proof)) == agreed(spread(spell(proof), random.choice(SIZES), random), jobs=3)
        for _ in range(8):
            lines, at = mutant_of(proof, board, random, version)
            verdict = agreed(
                spread(spell(lines), random.choice([0, 0, *SIZES]), random), random.choice([1, 3])
            )
            (broken if verdict == f"invalid at line {at + 1}" else held).update(rules_in([lines[at]]))
    rules = RULES if version == 1 else RULES_OF_VERSION_2
    assert all(min(held[rule], broken[rule]) >= proofs // 100 for rule in rules), (held, broken)
    assert min(held.total(), broken.total()) > proofs


@pytest.mark.parametrize("trials", [20, outside(1500)])
@pytest.mark.parametrize(("rule", "version"), TRIED_RULES)
def test_both_agree_on_random_lemmas(rule, version, trials):
    """The author holds what Python accepts against the real game, so these verdicts are true too."""
    random, verdicts = Random(f"native {rule}"), set()
    for _ in range(trials // 10):
        author = author_for(rule, random, version)
        for _ in range(10):
            is_accepted = author.try_claim() if rule == "claim" else author.try_lemma(rule)
            agreed(spread(author.text.encode(), random.choice([0, 0, *SIZES]), random))
            verdicts.add(bool(is_accepted))
    assert False in verdicts and (True in verdicts or trials < 1000)


@pytest.mark.parametrize("seeds", [25, outside(500)])
def test_both_agree_on_eccentric_proofs(seeds):
    for seed in range(seeds):
        assert not agreed(eccentric_certificate(seed).text().encode(), 1 + seed % 3).startswith("invalid")


@pytest.mark.parametrize("trials", [300, outside(10_000)])
def test_both_agree_on_damaged_bytes(trials):
    random = Random(0)
    samples = [path.read_bytes() for path in sorted(CERTIFICATES.glob("accepted/*.cert"))]
    samples = [data for data in samples if not data.startswith(b"\x1f\x8b")]
    pieces = [
        b"",
        *(bytes([byte]) for byte in b' \t\r\n\0\f\xc3\xff019,-|#:.()PQXDR"\\[]'),
        b"\\u0061",
        b"\xc3\xa9",
    ]
    verdicts = set()
    for _ in range(trials):
        data = bytearray(random.choice(samples))
        at = random.randrange(len(data))
        data[at : at + random.randrange(3)] = random.choice(pieces)
        verdicts.add(agreed(bytes(data)))
    assert {"first", "second", *(f"invalid at line {line}" for line in range(1, 12))} <= verdicts


@pytest.mark.outside
@pytest.mark.parametrize("name", ["td-5-7-maker-breaker", "td-6-8-maker-breaker"])
def test_both_agree_on_large_proofs(name):
    data = gzip.decompress((ROOT / "certificates" / f"{name}.cert.gz").read_bytes())
    assert agreed(data, jobs=3) == "second"


@pytest.mark.parametrize("jobs", [1, 2, 5])
def test_the_earliest_fault_is_named_whatever_the_batch(jobs):
    def verdict(faults):
        lemmas = (f"lemma {n} win 2 (PQ) 0,1 0,2 | | {faults.get(n, 'K 0')}" for n in range(9000))
        data = certificate("0,1 0,2", "\n".join([*lemmas, "claim first win 2 #8999"]))
        done = run(data.replace(b"| | cut", b"cut"), "--jobs", jobs)
        return line_named(done.stderr.decode()) if done.returncode else "valid"

    assert verdict({1: "#0", 8999: "#1"}) == "valid"
    for wrong in (0, 3000, 4999, 8997):
        for first, later in (("K 1", "cut"), ("cut", "K 1"), (f"#{wrong + 1}", "K 0"), (f"#{wrong}", "K 1")):
            assert verdict({wrong: first, wrong + 2: later}) == f"invalid at line {wrong + 9}"
    assert verdict({8999: "K 1"}) == "invalid at line 9008"


def in_version_2(sets, lines, size=3):
    return certificate(sets, "\n".join(lines), size).replace(b"tictacproof 1", b"tictacproof 2")


@pytest.mark.parametrize("jobs", [1, 3])
def test_forgetting_frees_no_other_lemma(jobs):
    # Each lemma has a budget of its own, and a citation of it holds with no other lemma's statement.
    random, lines, live, forgotten = Random(jobs), [], [], []
    for n in range(0, 24_000, 2):
        lines.append(f"lemma {n} win {n + 2} (PQ) X/-/- | | K 0")
        live.append(n)
        cited = random.choice(live)
        lines.append(f"lemma {n + 1} win {cited + 2} (PQ) X/-/- | | #{cited}")
        lines.append(f"forget #{n + 1}")
        if random.random() < 0.8:
            forgotten.append(live.pop(random.randrange(len(live))))
            lines.append(f"forget #{forgotten[-1]}")

    def complaint(*ending):
        return run(in_version_2("0,1 0,2", [*lines, *ending]), "--jobs", jobs).stderr.decode()

    assert complaint(*(f"claim first win {n + 2} #{n}" for n in live)) == ""
    assert "too large a budget" in complaint(f"claim first win {live[5] + 1} #{live[5]}")
    for n in forgotten[0], forgotten[-1]:
        assert f"#{n} is forgotten" in complaint(f"claim first win - #{n}")
        assert f"#{n} is forgotten" in complaint(f"forget #{n}")


@pytest.mark.parametrize("size", SIZES)
def test_a_short_statement_of_few_points_or_many(size):
    for count in 1, 7, 15, size // 2 - 2:
        has, lost = listed(range(count)), listed(range(size - count, size))
        sets = f"{has},{count},{count + 1} {count},{size - 1} {count + 1},{size - count}"
        lemma = f"lemma 0 hold - (QP) | X/{has}/{lost} | E"
        for left, verdict in (f"{count},{count + 1}", "not-within-depth"), (count, "invalid at line 10"):
            ending = ["lemma 2 hold 0 (QP) | | D", "claim second hold 0 #2"]
            assert (
                agreed(in_version_2(sets, [lemma, f"lemma 1 hold - (QP) | {left} | #0", *ending], size))
                == verdict
            )


@pytest.mark.parametrize(("kept", "bytes_each"), [(1, 60), (5, 100), (1000, 500)])
def test_memory_goes_only_to_the_lemmas_that_are_kept(kept, bytes_each):
    count = 100_000
    lines = [f"lemma {n} hold - (QP) | X/0/1 | E" + f"\nforget #{n}" * bool(n % kept) for n in range(count)]
    data = in_version_2(
        "1,2,3", [*lines, "lemma 100000 hold - (QP) | X/-/- | E", "claim second hold - #100000"], 128
    )
    batch = 1_900_000
    assert run(data, "--memory", batch + count // kept * bytes_each).returncode == 0


@pytest.mark.parametrize("size", [23, 24, 25, 26, 63, 127, 300, 1100])
@pytest.mark.parametrize("ending", ["(PQ) | {} | W", "(QP) | {} | W", "(QP) | {} | R ."])
def test_potential_is_exact(size, ending):
    # These nested sets come to 1 - 2^-size, and repeating the largest makes it 1.
    sets = [listed(range(length + ending.startswith("(QP)"))) for length in range(1, size + 1)]
    for family, code in ((sets, 0), ([*sets, sets[-1]], 1)):
        assert run(with_lemma("hold - " + ending.format(" ".join(family)), size + 1)).returncode == code


@pytest.mark.parametrize("size", [16, 64, 128, outside(1032)])
def test_density_is_exact(size):
    # A set of every point makes the most sets on a pair 2, and only its weight lifts the sum above the bound.
    at_the_bound = " ".join(["0,1", "2,3", *map(str, range(size // 2 - 1))])
    assert agreed(with_lemma(f"win - (PQ) {at_the_bound} {listed(range(size))} | | N", size)) == "second"
    below = at_the_bound.removeprefix("0,1 ")
    assert agreed(with_lemma(f"win - (PQ) {below} {listed(range(size))} | | N", size)) == "invalid at line 9"


def test_a_board_of_many_points():
    size = 70_000
    sets = " ".join(f"{point},{point + 1}" for point in range(0, size, 2))
    assert run(breaker_wins(sets, f"P {listed(range(size))} D", size)).returncode == 0
    assert run(breaker_wins(sets, f"P {listed(range(size - 2))} D", size)).returncode == 1


@pytest.mark.parametrize(
    ("names", "is_valid"),
    [
        ('\t[ "α₂" ,"\\"", "-/"]\r'.encode(), True),
        (rb'["", "\u0000", "\\u0000"]', True),
        (rb'["\ud800", "\ud801", "\ude00\ud83d"]', True),
        (rb'["a", "\u0061", "b"]', False),
        (rb'["\n", "\u000A", "b"]', False),
        (rb'["/", "\/", "b"]', False),
        ('["é", "\\u00e9", "b"]'.encode(), False),
        *((b'["%s", "c", "d"]' % name, False) for name in (b"a\tb", rb"\x41", rb"\u12", rb"\u+123", b"\\")),
        *(
            (b'["%s", "c", "d"]' % name, False)
            for name in (b"\xc0\x80", b"\xed\xa0\x80", b"\xf4\x90\x80\x80")
        ),
        *((b'["a", "b", "c' + end, False) for end in (b"", b"\\", b"\\u", b"\xe2", b'"', b'",]', b'"] x')),
    ],
)
def test_names(names, is_valid):
    data = FORK.replace(b'["0", "1", "2"]', names)
    assert agreed(data) == ("first" if is_valid else "invalid at line 4")


def test_no_name_is_printed():
    named = FORK.replace(b'"0"', b'"secret"')
    for data in (named, named.replace(b"names ", b"names"), named.replace(b"names ", b"")):
        done = run(data)
        assert b"secret" not in done.stdout + done.stderr
    assert rb"found '\x1b[2J'" in run(FORK.replace(b"K 0", b"\x1b[2J")).stderr


def test_every_cut_off_file_is_refused():
    assert {run(FORK[:length]).returncode for length in range(len(FORK))} == {1}


@pytest.mark.parametrize(
    ("data", "code", "remedy"),
    [
        (b"\xef\xbb\xbf" + FORK, 1, "save it as UTF-8 without one"),
        (FORK.decode().encode("utf-16"), 1, "save it as UTF-8 without one"),
        (b"PK\x03\x04", 2, "unzip it"),
        (gzip.compress(FORK), 2, "gzip -dc"),
        (FORK + b"\r\n", 1, "delete the blank lines"),
        (FORK[:-1], 1, "add a newline"),
    ],
)
def test_it_names_the_remedy(data, code, remedy):
    done = run(data)
    assert (done.returncode, done.stdout) == (code, b"") and remedy in done.stderr.decode()


@pytest.mark.parametrize(
    "words", ["", "--help", "- -", "- --jobs", "--jobs 0 -", "--jobs -1 -", "--memory 1G -", "absent", "."]
)
def test_misuse_is_not_a_verdict(words):
    done = subprocess.run([native_check.executable(), *words.split()], input=FORK, capture_output=True)
    assert (done.returncode, done.stdout) == (2, b"") and done.stderr


def test_it_reads_a_named_file():
    done = subprocess.run(
        [native_check.executable(), CERTIFICATES / "accepted/forcing.cert"], capture_output=True
    )
    assert done.returncode == 0 and b"\noutcome first\n" in done.stdout


def test_depth_costs_memory_and_never_stack():
    depth = 200_000
    deep = with_lemma(f"hold - (Q) 1 | | {'R 0 ' * depth}D{' 1 D .' * depth}", 2)
    assert run(deep).returncode == 0
    assert run(deep, "--memory", 16 << 20).returncode == 3
    assert run(deep.replace(b" 1 D .", b"")).returncode == 1
    assert b"JSON array" in run(FORK.replace(b'["0"', b"[" * depth)).stderr


@pytest.mark.parametrize(("filling", "code"), [(b"\0", 1), (b"\n", 1), (b" ", 3), (b"0 ", 3)])
def test_input_without_end_is_given_up(filling, code):
    command = [native_check.executable(), "--memory", str(8 << 20), "-"]
    with subprocess.Popen(command, 0, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        process.stdin.write(FORK.partition(b"| |")[0])
        with pytest.raises(BrokenPipeError):
            for _ in range(16):
                process.stdin.write(filling * (1 << 20))
    assert process.returncode == code


def test_too_little_memory_is_never_a_verdict():
    codes = [run(FORK, "--memory", memory, "--jobs", 2).returncode for memory in range(65_000, 75_000, 250)]
    assert codes == sorted(codes, reverse=True) and set(codes) == {0, 3}


def test_the_source_ships_beside_the_program():
    shipped = native_check.executable().with_name("checker.cpp").read_text()
    assert shipped == (ROOT / "native/check/checker.cpp").read_text()
    assert '#include "' not in shipped
    assert re.findall(r"#include <(.*\.h)>", shipped) == ["fcntl.h", "io.h"]  # for Windows alone
