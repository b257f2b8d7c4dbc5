"""What a figure shows is read back from its geometry, and held against the board's own sets."""

import re
from dataclasses import replace
from itertools import combinations, pairwise
from math import dist
from xml.etree import ElementTree

import pytest
from support.paths import ACCEPTED
from support.proofs import ODD_NAMES, certificate, odd_certificate
from support.shuffling import shuffled
from support.typesetting import typeset

import verifier
from verifier import Board, InputError, explain, load_board
from verifier.designs.layout import layout_of
from verifier.game.position import Game
from verifier.views.figures.caption import pairs_in_words
from verifier.views.figures.drawing import scene_of
from verifier.views.figures.geometry import geometry_of
from verifier.views.figures.scene import COLOURS, Label
from verifier.views.figures.tikz import as_tikz

SVG = "{http://www.w3.org/2000/svg}"
PLANES = ["fano", "affine:3", "PG(2,3)", "affine:4", "PG(2,4)", "affine:5", "PG(2,5)"]
OTHERS = [
    "3x3",
    "cube:3,3",
    "cube:3,4",
    "hex:4",
    "polyomino:Y5,6,6",
    "td:4,4",
    "td:2,3",
    "sts:19",
    "mnk:19,19,5",
]


def drawn(board):
    layout = layout_of(Game.on(board))
    return layout, geometry_of(layout)


def labels_in(svg):
    """The text, colour and place of each, without the caption."""
    colours = {f"#{value}": name for name, value in COLOURS.items()}
    return [
        (node.text, colours[node.get("fill")], (float(node.get("x")), float(node.get("y"))))
        for node in ElementTree.fromstring(svg).iter(f"{SVG}text")
        if colours[node.get("fill")] != "caption"
    ]


def caption_of(svg):
    lines = ElementTree.fromstring(svg).iter(f"{SVG}text")
    return " ".join(line.text for line in lines if line.get("fill") == f"#{COLOURS['caption']}")


@pytest.mark.parametrize("side", [3, 4, 5])
def test_each_set_of_a_shuffled_hex_board_is_a_path_of_touching_cells_from_top_to_bottom(side):
    board = shuffled(f"hex:{side}")
    layout, geometry = drawn(board)
    heights = sorted({y for _, y in geometry.places.values()})
    assert (layout.shape, len(geometry.cells)) == (f"the {side}×{side} Hex board", side * side)
    for block in board.blocks:
        places = [geometry.places[p] for p in block]
        assert sum(dist(a, b) < 1.2 for a, b in combinations(places, 2)) == len(block) - 1
        assert {y for _, y in places} == set(heights)


@pytest.mark.parametrize("name", ["Y5,6,6", "L4,4,5", "T4,5,3", "I4,7,7", "snaky,7,7", "O4,3,4", "S4,5,5"])
def test_each_set_of_a_shuffled_polyomino_board_is_the_tile_beside_it(name):
    def distances(places):
        return sorted(round(dist(a, b), 6) for a, b in combinations(places, 2))

    board = shuffled(f"polyomino:{name}")
    layout, geometry = drawn(board)
    tile = [(x, y) for y, row in enumerate(layout.tile) for x, mark in enumerate(row) if mark == "#"]
    assert layout.goal.lower() == f"the polyomino {name.split(',')[0].lower()}"
    assert all(distances([geometry.places[p] for p in block]) == distances(tile) for block in board.blocks)


@pytest.mark.parametrize("name", PLANES)
def test_each_line_of_a_shuffled_plane_is_drawn_once_and_meets_no_other_point(name):
    board = shuffled(name)
    layout, (places, curves, *_) = drawn(board)
    lines = []
    for _, path in curves:
        steps = [
            (a[0] + (b[0] - a[0]) * i / 20, a[1] + (b[1] - a[1]) * i / 20)
            for a, b in pairwise(path)
            for i in range(21)
        ]
        gaps = {point: min(dist(place, step) for step in steps) for point, place in places.items()}
        assert not [gap for gap in gaps.values() if 0.1 < gap < 0.52]
        lines.append({point for point, gap in gaps.items() if gap <= 0.1})
    grid = [point for row in layout.panels[0] for point in row]
    small = [s for s in scene_of(Game.on(board)).shapes if isinstance(s, Label)][len(places) :]
    heads = [{label.text} for label in small if isinstance(label.text, int)]
    cells = [label for label in small if isinstance(label.text, str)]
    for i in range(len(cells) // len(grid)):
        square = sorted(cells[i * len(grid) :][: len(grid)], key=lambda label: label.place[::-1])
        for number in {label.text for label in square}:
            line = {point for point, label in zip(grid, square, strict=True) if label.text == number}
            lines.append(line.union(*heads[i : i + 1]))
    assert sorted(map(sorted, lines)) == sorted(map(sorted, board.blocks))


@pytest.mark.parametrize("name", ["hex:4", "polyomino:L4,4,4", "fano", "affine:3", "torus:5,5,4", "3x3"])
def test_a_board_with_one_set_changed_is_not_drawn_as_its_name_says(name):
    board = load_board(name)
    first, *rest = board.blocks
    odd = next(
        block
        for block in combinations(range(len(board.points)), len(first))
        if set(block) not in map(set, board.blocks)
    )
    assert drawn(board)[0].kind != "list" == drawn(replace(board, blocks=(odd, *rest)))[0].kind


def test_names_choose_only_between_true_pictures():
    torus = load_board("torus:3,3,3")
    assert drawn(torus)[0].shape == "the 3×3 torus"
    assert drawn(shuffled("torus:3,3,3"))[0].shape == "an affine plane of order 3"
    assert drawn(Board(torus.points, load_board("hex:3").blocks, "torus:3,3,3"))[0].kind == "hex"


@pytest.mark.parametrize("name", PLANES + OTHERS)
def test_no_two_points_overlap(name):
    board = load_board(name)
    places = drawn(board)[1].places
    assert len(places) == len(board.points)
    assert min(dist(a, b) for a, b in combinations(places.values(), 2)) > 0.99


def test_any_legal_position_is_drawn_with_its_marks_numbers_and_threats():
    svg = explain(certificate("mnk:3,3,3"), "svg", moves="a1,b1,b2", as_is=True)
    labels = labels_in(svg)
    assert [(text, colour) for text, colour, _ in labels if colour != "ink"] == [
        *[("a1", "x"), ("1", "x"), ("b1", "o"), ("2", "o"), ("b2", "x"), ("3", "x")]
    ]
    (ring,) = (c for c in ElementTree.fromstring(svg).iter(f"{SVG}circle") if c.get("stroke-dasharray"))
    centre = float(ring.get("cx")), float(ring.get("cy"))
    assert min(labels, key=lambda label: dist(label[2], centre))[0] == "c3"
    assert "Xeno holds a1 and b2, and Ophelia holds b1" in svg


def test_the_letters_of_a_figure_are_a_pairing():
    board = load_board("polyomino:O4,6,6")
    # The kernel's pairs may leave some blocks to the potential.
    paired = verifier.solve(board, "maker-breaker", engine="sat:pairing").certificate
    labels = labels_in(explain(paired, "svg"))
    names = [label for label in labels if label[0] in board.points]
    pairs = {}
    for letter, _, place in (label for label in labels if label not in names):
        pairs.setdefault(letter, set()).add(min(names, key=lambda label: dist(label[2], place))[0])
    assert {len(pair) for pair in pairs.values()} == {2}
    assert all(any(pair <= set(block) for pair in pairs.values()) for block in board.named_blocks())


def test_the_caption_says_what_stops_the_sets_that_no_pair_does():
    proof = certificate("td:4,4", "maker-breaker")
    assert caption_of(explain(proof, "svg", moves="c1,r1,c3,r2", as_is=True)).endswith(
        "which stops 1 of Maker's 8 live sets. "
        "The other 7 sets are settled by a case analysis of Maker's next move, which is not drawn."
    )


def test_the_caption_of_a_whole_pairing_names_no_other_argument():
    proof = verifier.solve("polyomino:O4,6,6", "maker-breaker", engine="sat:pairing").certificate
    assert caption_of(explain(proof, "svg")).endswith("which stops 25 of Maker's 25 live sets.")


def test_each_caption_along_a_proof_accounts_for_every_live_set():
    pending, seen = [verifier.strategy(certificate("td:4,4", "maker-breaker"), "breaker")], set()
    while pending:
        strategy = pending.pop()
        if words := pairs_in_words(strategy._walker.follower):
            paired, live = map(int, re.search(r"stops (\d+) of Maker's (\d+)", words).groups())
            others = re.findall(r"(\d+) (?:more|sets)", words.replace("other set ", "1 sets "))
            assert paired + sum(map(int, others)) == live, words
            seen.update(re.findall("next move, \\w+, stops|potential|case analysis", words))
        if len(strategy.moves) < 5:
            pending += strategy.branches().values()
    assert {"potential", "case analysis"} < seen


@pytest.mark.parametrize(
    ("options", "proved"),
    [
        ({}, "Ophelia draws"),
        ({"moves": "5,2"}, "With Xeno on 5 and Ophelia on 2, Xeno wins within 3 moves"),
        ({"game": "maker-breaker", "depth": 3}, "Maker has no win within 3 moves"),
        ({"game": "maker-breaker", "turns": "(OX)"}, "With turns (OX), Breaker wins"),
        ({"game": "misere", "moves": "1"}, "After 1, Ophelia wins"),
        ({"score_optimizing": "first"}, "With Xeno held to score-optimizing play, Ophelia draws"),
    ],
)
def test_a_figure_states_its_question(options, proved):
    proof = verifier.solve("3x3", **options).certificate
    game = options.get("game", "tic-tac-toe")
    start = f"Game: {game} on the 3×3 grid (3 in a row). Proved: {proved}."
    assert caption_of(explain(proof, "svg", as_is=True)).startswith(start)
    assert f"Proved: {proved}"[:30] in explain(proof, "tikz", as_is=True)
    later = "The proof is for the start. Drawn: the position after 9."
    assert later in caption_of(explain(proof, "svg", moves="9", as_is=True))


def test_a_variation_is_drawn_from_its_start_without_threats():
    proof = verifier.solve("3x3", "misere", moves="1,5").certificate
    svg = explain(proof, "svg", moves="2")
    assert "Misere on the 3×3 grid (3 in a row). Xeno holds 1 and 2, and Ophelia holds 5" in svg
    assert "dasharray" not in svg
    offer = explain(certificate("fano", "client-waiter"), "svg", moves="r1-r2,=r2,c1-c2")
    assert "Client holds r2, and Waiter holds r1" in offer and offer.count(">A<") == 2
    assert caption_of(offer).endswith("The two lettered points are on offer.")
    with pytest.raises(InputError, match="quantum has no figure"):
        explain(certificate("affine:2", "quantum"), "tikz")


@pytest.mark.parametrize(("moves", "cause"), [("1,1", "already taken"), ("z", "no point 'z'")])
def test_an_illegal_play_is_not_drawn(moves, cause):
    with pytest.raises(InputError, match=cause):
        explain(certificate("3x3"), "svg", moves=moves)


def test_names_stay_text_in_svg_and_tikz():
    svg = explain(odd_certificate(), "svg", moves=ODD_NAMES[1:2], as_is=True)
    texts = [text for text, *_ in labels_in(svg) if text != "1"]
    assert texts == [*ODD_NAMES[:7], "\\x1b[2J\\n", ODD_NAMES[8]]
    tags = {node.tag.removeprefix(SVG) for node in ElementTree.fromstring(svg).iter()}
    assert tags == {"svg", "title", "rect", "polygon", "polyline", "text"}
    _, tikz = explain(odd_certificate(), "tikz", moves=ODD_NAMES[4:5], as_is=True).split("\n", 1)
    assert tikz.isascii() and "\\input" not in tikz and "1%" not in tikz


def test_the_ending_of_the_file_chooses_the_form(command, tmp_path):
    certificate("3x3").save(tmp_path / "a.cert")
    for form in ("svg", "tikz"):
        assert command("explain", "a.cert", "--as-is", "--moves", "5", "-o", f"a.{form}").code == 0
        assert (tmp_path / f"a.{form}").read_text() == explain(
            certificate("3x3"), form, moves="5", as_is=True
        )
    refused = command("explain", "a.cert", "-o", "a.png")
    assert refused.code == 2 and "SVG or TikZ" in refused.err


@pytest.mark.outside
def test_every_kind_of_figure_compiles_within_the_margins_and_names_stay_text(tmp_path):
    games = [Game.on(load_board(name)).after(0).after(4).after(1) for name in PLANES + OTHERS]
    figures = [as_tikz(scene_of(game, (0, 4, 1), [(2, 3)])) for game in games]
    figures += [explain(proof, "tikz", as_is=True) for proof in [*ACCEPTED, odd_certificate()]]
    figures += [explain(odd_certificate(), "tikz", moves=[name], as_is=True) for name in ODD_NAMES]
    mixed = verifier.solve(["ab", "wxy", "wxz", "wyz"], "maker-breaker", engine="sat:pairing").certificate
    figures.append(explain(mixed, "tikz", as_is=True))
    body = "\n\n".join(rf"\noindent{figure}" for figure in figures)
    document = rf"\documentclass{{article}}\usepackage{{tikz}}\begin{{document}}{body}" "\n\\end{document}"
    text = "".join(typeset(document, tmp_path))
    assert "Selfridge" in text
    assert all(name in text for name in [*ODD_NAMES[:5], "[U+70B9]", "\\x1b[2J\\n", "#$&^~{"])
