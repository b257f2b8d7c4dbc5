"""The page plays as the Python follower does. A script in Chromium clicks, and reports what is shown."""

import json
import random
import re

import pytest
from support.abbreviated import abbreviated_parsed
from support.browser import chromium
from support.eccentric import eccentric_parsed
from support.paths import ACCEPTED, CERTIFICATES, ROOT, VERSION_2
from support.proofs import (
    ODD_NAMES,
    blocking_or_threatening,
    certificate,
    odd_certificate,
    parsed_of,
    threatening,
)

from verifier import explain
from verifier.game.bits import points_of
from verifier.game.position import Question
from verifier.proof.certificate import certificate_of
from verifier.proof.follower import Follower
from verifier.runtime.limits import Limits
from verifier.solving.answering import answer
from verifier.views.page.document import as_page
from verifier.views.playing import ending_of
from verifier.views.wording import REMARKS, reason_in_words, sides, visible

HANDS = """
const all = (selector) => [...document.querySelectorAll(selector)];
const button = (point) => document.querySelector(`button[data-point="${point}"]`);
const marked = (selector) =>
  all(`button[data-point]${selector}`).map((b) => +b.dataset.point).sort((a, b) => a - b);
const press = (key) =>
  document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
function act(action) {
  if (typeof action === "number") button(action).click();
  else (document.getElementById(action) ?? all("#sides button")[+action] ?? all("#new")[0]).click();
  return [marked('[data-owner="x"]'), marked('[data-owner="o"]'), all("#status")[0].textContent,
          all("#log li")[0]?.textContent ?? "", marked(':not([data-pair=""])')];
}
"""


@pytest.fixture
def opened(tmp_path):
    with chromium(tmp_path) as opened:
        yield opened


def run(page, body):
    return page.evaluate(f"() => {{ {HANDS} {body} }}")


class Script:
    """Actions on the page, and what the Python follower says that it must show after each."""

    def __init__(self, parsed):
        self.parsed, self.actions, self.screens, self.remarks, self.endings = parsed, [], [], set(), 0

    def begin(self, number):
        self.turns = []
        self._advance(str(number), Follower.start(self.parsed, self.parsed.claims[number]), "")

    @property
    def follower(self):
        return self.turns[-1][0]

    def take(self, point):
        self._advance(point, self.follower.hear(point), self._entry(1, point, ""))

    def undo(self):
        self.turns.pop()
        self._record("undo")

    def _name(self, point):
        return visible(self.parsed.game.names[point])

    def _entry(self, side, point, why):
        return f"{sides(self.parsed.game, self.claim)[side]} plays {self._name(point)}. {why}"

    def _advance(self, action, follower, entry):
        self.claim = follower.claim
        while follower.prover_moves and not follower.is_over:
            point, reason, follower = follower.answer()
            self.remarks.update(remark.kind for remark in reason)
            entry = self._entry(
                0, point, reason_in_words(reason, sides(follower.game, self.claim), self._name)
            )
        self.turns.append((follower, entry))
        self._record(action)

    def _record(self, action):
        follower, entry = self.turns[-1]
        game, (player, goal, budget, _) = follower.game, follower.claim
        won, lost = (game.first_has_won, game.second_has_won)[:: 1 if player == "first" else -1]
        assert not lost
        status = f"Your move, as {sides(game, follower.claim)[1]}."
        if follower.is_over:
            own = game.x & ~self.parsed.game.x if player == "first" else game.o & ~self.parsed.game.o
            assert goal == "hold" or (won and (budget is None or own.bit_count() <= budget))
            status = ending_of(follower)
            self.endings += 1
        self.actions.append(action)
        paired = sorted(point for pair in follower.pairs for point in pair)
        self.screens.append([points_of(game.x), points_of(game.o), status, entry, paired])

    def every_line(self, seen=None):
        """With a set for `seen`, lines that transpose are played on only once."""
        follower = self.follower
        if seen is not None:
            if (state := (follower.game.x, follower.game.o, follower.plan)) in seen:
                return
            seen.add(state)
        for point in [] if follower.is_over else points_of(follower.game.free):
            self.take(point)
            self.every_line(seen)
            self.undo()

    def one_line(self, choose, rng):
        while not self.follower.is_over:
            self.take(choose(self.follower))
            if rng.random() < 0.2:
                self.undo()
                self.take(rng.choice(points_of(self.follower.game.free)))


def require_agreement(scripts, opened):
    for script in scripts:
        page = opened(as_page(script.parsed))
        assert run(page, f"return {json.dumps(script.actions)}.map(act)") == script.screens


def hardest_move(follower):
    """The reader's move that makes the solver work hardest, among the three that look best."""

    def promise(point):
        return sum(4.0 ** -s.bit_count() for s in follower.real.mine + follower.real.theirs if s >> point & 1)

    def work(point):
        return answer(Question(follower.game.after(point)), "search", Limits()).positions

    return max(sorted(points_of(follower.game.free), key=promise)[-3:], key=work)


def test_the_page_asks_for_nothing_and_no_name_is_markup():
    page = explain(odd_certificate(), "html")
    assert not re.search(r"https?:|\bsrc=|@import|url\(|innerHTML", page)
    assert page.count("</script>") == 3 and "<b>" not in page and "\x1b" not in page


def test_the_page_holds_the_lemmas_as_they_are_written():
    proof = certificate("td:4,4", "maker-breaker")
    written = re.findall(r"lemma \d+ .*", proof.text())
    assert " B " in proof.text() and re.findall(r"lemma \d+ [^<\n]*", explain(proof, "html")) == written


def test_a_proof_is_unfolded_however_deep_it_nests():
    head = 'tictacproof 2\ngame maker-breaker\npoints 2\nnames ["a", "b"]\nfirst 0,1\nsecond\nstart - -'
    lemma = f"lemma 0 hold - (QP) | 0,1 | {'A 0,1 ' * 3000}"
    proof = certificate_of(f"{head}\nturns (XO)\n{lemma}E\nclaim second hold - #0\nend\n".encode())
    steps = json.loads(explain(proof, "json"))["lemmas"][0]["steps"]
    assert [step["rule"] for step in steps] == ["absorb"] * 3000 + ["potential"]


@pytest.mark.outside
def test_every_line_of_play_on_3x3(opened):
    scripts = [Script(parsed_of(certificate("3x3", game))) for game in (None, "maker-breaker")]
    for script in scripts:
        for number in range(len(script.parsed.claims)):
            script.begin(number)
            script.every_line()
    assert scripts[0].endings > 500 and scripts[1].endings > 50
    require_agreement(scripts, opened)


@pytest.mark.outside
def test_every_line_of_play_on_the_examples_of_version_2(opened):
    scripts = [Script(parsed) for parsed in map(parsed_of, VERSION_2) if len(parsed.game.names) <= 10]
    for script in scripts:
        for number in range(len(script.parsed.claims)):
            script.begin(number)
            script.every_line(set())
    assert {"extra", "unspoilt", "dominated", "pair"} <= set().union(*(script.remarks for script in scripts))
    require_agreement(scripts, opened)


@pytest.mark.outside
def test_play_against_local_wins(opened):
    rng = random.Random(0)
    scripts = [Script(parsed_of(path)) for path in sorted(CERTIFICATES.glob("accepted/v3-zones-*.cert"))]
    for script in scripts:
        script.begin(0)
        script.every_line(set())
    large = Script(parsed_of(ROOT / "tests/stored/v3/proofs/l-pentomino.cert.gz"))
    for _ in range(30):
        large.begin(0)
        large.one_line(blocking_or_threatening(rng), rng)
    require_agreement([*scripts, large], opened)


@pytest.mark.outside
def test_play_against_guards(opened):
    rng, scripts = random.Random(0), []
    for path in [
        *sorted(CERTIFICATES.glob("accepted/v3-hidden-*.cert")),
        ROOT / "tests/stored/v3/proofs/td-5-5.cert.gz",
    ]:
        scripts.append(script := Script(parsed_of(path)))
        for _ in range(30):
            script.begin(0)
            script.one_line(threatening(rng), rng)
    require_agreement(scripts, opened)


@pytest.mark.outside
@pytest.mark.parametrize("board", ["td:4,4", "td:4,5", "td:4,7"])
def test_seeded_and_solver_chosen_play(board, opened):
    rng = random.Random(board)
    scripts = [Script(parsed_of(certificate(board, game))) for game in (None, "maker-breaker")]

    def careful(follower):
        urgent = [s for s in follower.real.mine + follower.real.theirs if s.bit_count() == 1]
        return rng.choice(points_of(urgent[0] if urgent else follower.game.free))

    for script in scripts:
        for number in range(len(script.parsed.claims)):
            for choose in [hardest_move] * 2 + [careful] * 40:
                script.begin(number)
                script.one_line(choose, rng)
    assert {"zone", "outside", "spare"} & scripts[1].remarks, "no move was outside the strategy's points"
    require_agreement(scripts, opened)


@pytest.mark.outside
def test_the_port_agrees_on_every_rule(opened):
    scripts, rng = [], random.Random(0)
    eccentric = [*map(eccentric_parsed, range(150)), *map(abbreviated_parsed, range(60))]
    for parsed in [*map(parsed_of, ACCEPTED), *eccentric]:
        scripts.append(script := Script(parsed))
        for number in [*range(len(parsed.claims))] * 6:
            script.begin(number)
            script.one_line(lambda follower: rng.choice(points_of(follower.game.free)), rng)
    assert set().union(*(script.remarks for script in scripts)) == set(REMARKS)
    require_agreement(scripts, opened)


@pytest.mark.outside
def test_keys_threats_and_live_sets(opened):
    body = """
        const path = ["Right", "Down", "Right", "Up", "Up", "Left"].map((way) => {
          press(`Arrow${way}`);
          return +document.activeElement.dataset.point;
        });
        const stops = marked('[tabindex="0"]');
        const [x, o] = [0, 8].map(act)[1];
        const shown = [x, o, marked('[data-threat="o"]'), all('#sets [data-state="dead"]').length];
        const again = act(0)[0];
        press("u");
        const undone = marked('[data-owner="x"]');
        press("n");
        return {path, stops, shown, again, undone, fresh: marked('[data-owner=""]').length};
    """
    seen = run(opened(explain(certificate("3x3"), "html")), body)
    x, o, threats, dead = seen.pop("shown")
    lines = [set(points_of(s)) for s in parsed_of(certificate("3x3")).game.first]
    assert threats == [min(s - set(o)) for s in lines if len(s - set(o)) == 1 and not s & set(x)] != []
    assert dead == sum(bool(s & set(x) and s & set(o)) for s in lines) > 0
    assert seen == {"path": [0, 3, 4, 1, 1, 0], "stops": [0], "again": [0, 8], "undone": [0], "fresh": 9}


@pytest.mark.outside
def test_names_stay_text_and_a_phone_needs_no_sideways_scrolling(opened):
    proofs = [
        odd_certificate(),
        *map(certificate, ["td:4,7", "td:4,4", "cube:3,3", "sts:13", "hex:4", "PG(2,4)"]),
    ]
    body = """
        act(marked('[data-owner=""]')[1]);
        const overflow = (node) => node.scrollWidth - node.clientWidth;
        return [overflow(document.documentElement), overflow(all("#board")[0]), all("#board b").length,
                all("button[data-point]").map((b) => b.textContent)];
    """
    seen = [run(opened(explain(proof, "html"), "phone"), body) for proof in proofs]
    assert [row[:3] for row in seen] == [[0, 0, 0]] * len(proofs)
    assert seen[0][3] == [*ODD_NAMES[:7], "\\x1b[2J\\n", ODD_NAMES[8]]


@pytest.mark.outside
def test_the_page_fails_loudly_on_a_rule_that_it_does_not_know(opened):
    body = "try { parseStep('M 1 Y'); } catch (error) { return error.message; }"
    assert run(opened(explain(certificate("3x3"), "html")), body) == "this page cannot play the rule Y"
