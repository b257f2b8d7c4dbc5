"""The JSON loses nothing: a certificate that is written from it alone is the same proof."""

import json

import pytest
from support.abbreviated import abbreviated_certificate
from support.eccentric import eccentric_certificate
from support.paths import ACCEPTED, VERSION_2
from support.proofs import ODD_NAMES, certificate, odd_certificate, parsed_of
from support.variation_questions import as_version_2

import verifier
from verifier import InputError, explain
from verifier.proof.certificate import certificate_of
from verifier.proof.parser import written_lemma

LETTERS = {"move": "M", "absorb": "A", "forcing": "F", "fork": "K", "pair": "P", "twins": "T"}
LETTERS |= {"done": "D", "potential": "W", "density": "N", "ending": "E"}


def rewritten(data):
    def points(names):
        return ",".join(str(data["points"].index(name)) for name in names) or "-"

    def sets(family):
        if isinstance(family, dict):
            return f"{'XO'[family['player'] == 'second']}/{points(family['has'])}/{points(family['lost'])}"
        return " ".join(map(points, family))

    def citation(cited):
        images = cited["images"] if data["version"] == 2 else cited["renaming"].values()
        return f"#{cited['lemma']}:{points(images)}".removesuffix(":-")

    def local_win(win):
        words = [
            "L",
            points(win["stones"]),
            points(win["gifts"]),
            points([win["move"]] if win["move"] else []),
        ]
        for case in win["cases"]:
            words += [points(case["replies"])] * bool(case["replies"])
            words.append(f"@{case['win']}*{case['symmetry']}".removesuffix("*None"))
        return " ".join(words)

    def guard(one):
        cases = (f"@{case['guard']}*{case['symmetry']}".removesuffix("*None") for case in one["cases"])
        return " ".join(["G", points(one["stones"]), points(one["seen"]), *cases])

    def step(steps, number):
        this = steps[number]
        symmetries = [points(images.values()) for images in this.get("symmetries", [])]
        if this["rule"] == "hidden":
            return " ".join(["H", *symmetries, *map(guard, this["guards"]), "."])
        if this["rule"] == "zones":
            return " ".join(["Z", *symmetries, *map(local_win, this["wins"]), "."])
        if this["rule"] == "cite":
            return citation(this)
        if this["rule"] == "split":
            return " ".join(["S", *map(citation, this["parts"]), "."])
        if this["rule"] == "replies":
            cases = (f"{points([case['point']])} {step(steps, case['then'])}" for case in this["cases"])
            forks = (f"K {points(line)}" for line in this.get("forks", []))
            blocks = (f"B {points(listed)}" for listed in this.get("blocks", []))
            return " ".join(["R", *map(citation, this["zones"]), *forks, *cases, *blocks, "."])
        named = [this["point"]] if "point" in this else this.get("points") or sum(this.get("pairs", []), [])  # noqa: RUF017
        then = step(steps, this["then"]) if "then" in this else ""
        return f"{LETTERS[this['rule']]} {points(named) if named else ''} {then}"

    def aim(item):
        return f"{item['goal']} {'-' if item['budget'] is None else item['budget']}"

    lines = ["tictacproof 3", f"game {data['game']}", f"points {len(data['points'])}"]
    lines += [f"names {json.dumps(data['points'])}", *(f"{p} {sets(s)}" for p, s in data["sets"].items())]
    lines += [f"start {sets(list(data['start'].values()))}", f"turns {data['turns']}"]
    for number, lemma in enumerate(data["lemmas"]):
        families = f"{sets(lemma['mine'])} | {sets(lemma['theirs'])}"
        lines.append(f"lemma {number} {aim(lemma)} {lemma['turns']} {families} | {step(lemma['steps'], 0)}")
    lines += [f"claim {claim['player']} {aim(claim)} {citation(claim)}" for claim in data["claims"]]
    return certificate_of("\n".join([*lines, "end\n"]).encode())


def test_the_proof_can_be_written_back_and_checked():
    plain = [path for path in ACCEPTED if path not in VERSION_2]
    for proof in [*plain, *map(eccentric_certificate, range(20))]:
        data = json.loads(explain(proof, "json"))
        own, again = parsed_of(proof), parsed_of(rewritten(data))
        assert (own.game, own.claims) == (again.game, again.claims)
        assert all(own.lemma(number) == again.lemma(number) for number in range(len(own.lines)))
        assert data["outcome"] == verifier.check(proof).outcome


def test_version_2_is_unfolded_into_a_proof_of_the_same_lemmas():
    solved = [odd_certificate(), certificate("td:4,4"), certificate("td:4,5")]
    for proof in [*VERSION_2, *map(abbreviated_certificate, range(60)), *solved]:
        data = json.loads(explain(proof, "json"))
        own, again = parsed_of(proof), parsed_of(rewritten(data))
        assert (own.game, own.claims) == (again.game, again.claims)
        assert all(own.lemma(number)[0] == again.lemma(number)[0] for number in range(len(own.lines)))
        assert data["outcome"] == verifier.check(proof).outcome


def test_the_compact_json_is_the_certificates_own_proof():
    solved = [odd_certificate(), certificate("td:4,4", "maker-breaker"), certificate("td:4,5")]
    texts = ""
    for proof in [*VERSION_2, *map(abbreviated_certificate, range(20)), *solved]:
        texts += (text := explain(proof, "compact-json"))
        own, again = parsed_of(proof), parsed_of(rewritten(json.loads(text)))
        assert (own.game, own.claims) == (again.game, again.claims)
        assert [written_lemma(line.decode(), own.game) for line in own.lines] == [
            written_lemma(line.decode(), own.game) for line in again.lines
        ]
    assert all(part in texts for part in ('"lost"', '"ending"', '"forks": [[', '"blocks": [['))


def test_as_is_does_not_change_the_json():
    proof = certificate("td:4,4", "maker-breaker")
    assert explain(proof, "json", as_is=True) == explain(proof, "json") != explain(proof, "compact-json")


@pytest.mark.parametrize("to", ["compact-json", "lean", "html"])
def test_a_further_lemma_costs_the_same_on_any_board(to):
    def length(points, lemmas):
        sets = " ".join(f"{p},{p + 1}" for p in range(0, points, 2))
        names = json.dumps(list(map(str, range(points))))
        head = f"game maker-breaker\npoints {points}\nnames {names}\nfirst {sets}\nsecond\nstart - -"
        body = "".join(f"lemma {number} hold - (QP) | X/-/- | E\n" for number in range(lemmas))
        text = f"tictacproof 2\n{head}\nturns (XO)\n{body}claim second hold - #0\nend\n"
        return len(explain(certificate_of(text.encode()), to))

    assert length(200, 9) - length(200, 1) == length(4, 9) - length(4, 1) > 0


def test_a_variations_graph_has_the_moves_of_its_strategy(tmp_path):
    proof = as_version_2(certificate("fano", "avoider-enforcer"), tmp_path)
    data = json.loads(explain(proof, "json"))
    (claim,), strategy = data["claims"], verifier.strategy(proof, data["outcome"])
    edges, seen_as = claim["nodes"][0], {name: name for name in data["points"]}
    while edges:  # a node lists no move if each would end the game
        edge = edges[-1]
        strategy = strategy.after([next(name for name, seen in seen_as.items() if seen == edge["move"])])
        if edge["node"] is None:
            break
        edges = claim["nodes"][edge["node"]]
        if edge["symmetry"] is not None:
            seen_as = {name: data["symmetries"][edge["symmetry"]][seen] for name, seen in seen_as.items()}
    assert len(strategy.moves) > 3 and all(end.result for end in strategy.branches().values())


def test_the_command_prints_names_as_they_are(command, tmp_path):
    odd_certificate().save(tmp_path / "a.cert")
    assert command("explain", "a.cert", "--to", "json").json["points"] == ODD_NAMES
    with pytest.raises(InputError, match="json always has the whole proof"):
        explain(certificate("3x3"), "json", moves="1")
