"""Graph files, workbooks, and the games that are played on graphs."""

import datetime
import random
from functools import cache
from itertools import combinations, pairwise, permutations

import networkx
import openpyxl
import pytest
from support.board_files import FANO, MATRIX, saver

import verifier
from verifier import InputError, iso, load_board, load_boards

saved = pytest.fixture(saver)


def dimacs(graph, path, both_ways=False):
    edges = [*graph.edges, *((v, u) for u, v in graph.edges if both_ways)]
    lines = [f"c a graph\np edge {len(graph)} {len(edges)}", *(f"e {u + 1} {v + 1}" for u, v in edges)]
    path.write_text("\n".join(lines))


WRITERS = {
    "edgelist": networkx.write_edgelist,
    "adjlist": networkx.write_adjlist,
    "multiline": networkx.write_multiline_adjlist,
    "gml": networkx.write_gml,
    "graphml": networkx.write_graphml,
    "col": dimacs,
    "both-ways": lambda graph, path: dimacs(graph, path, both_ways=True),
}


@pytest.mark.parametrize("ending", WRITERS)
def test_what_networkx_writes_comes_back(ending, tmp_path):
    rng = random.Random(ending)
    for _ in range(12):
        graph = networkx.gnm_random_graph(rng.randint(3, 9), rng.randint(1, 12), seed=rng)
        if ending == "edgelist":  # it cannot hold a vertex with no edge
            graph.remove_nodes_from(list(networkx.isolates(graph)))
        if rng.random() < 0.5:
            networkx.set_edge_attributes(graph, 2.5, "weight")
        for path in (tmp_path / f"graph.{ending}", tmp_path / "graph.txt"):
            WRITERS[ending](graph, path)
            assert iso(path, graph), path.read_text()


def test_a_weighted_edge_list(saved):
    assert load_board(saved("a b 3\nb c 1\n"), "edges").named_blocks() == [["a", "b"], ["b", "c"]]


@pytest.mark.parametrize("ending", ["gml", "graphml"])
def test_graphs_that_are_more_than_edges(ending, tmp_path):
    path = tmp_path / "graph"
    WRITERS[ending](networkx.DiGraph([(1, 2)]), path)
    with pytest.raises(InputError, match="directed"):
        load_board(path)
    graph = verifier.to_networkx(FANO)
    del graph.graph["incidence"]
    WRITERS[ending](networkx.relabel_nodes(graph, {n: f"B{n}" for n in range(7)}), path)
    with pytest.raises(InputError, match=f"--format {ending}.bipartite"):
        load_board(path)
    assert iso(load_board(path, f"{ending}+bipartite"), FANO) and len(load_board(path, ending).blocks) == 21
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(InputError, match="no sound"):
        load_board(path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("p edge 3 2\ne 1 2", "promises 2 edges"),
        ("p edge 3 1\ne 1 4", "'4' is not among"),
        ("p ds 2 1\n1", "two"),
    ],
)
def test_a_faulty_dimacs_graph(text, cause, saved):
    with pytest.raises(InputError, match=cause):
        load_board(saved(text))


@pytest.fixture
def workbook(tmp_path):
    def save(*sheets):
        book = openpyxl.Workbook()
        for rows in sheets:
            sheet = book.create_sheet()
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return save


def test_each_sheet_of_a_workbook_is_a_board(workbook):
    indented = [[], [None, "The Fano plane"], *([None, *map(float, block)] for block in FANO)]
    ticks = [[f"Mary {n}", *("x" if bit == "1" else None for bit in row)] for n, row in enumerate(MATRIX)]
    boards = list(load_boards(workbook(indented, ticks)))
    assert [board.points[0] for board in boards] == ["1", "Mary 0"] and all(iso(b, FANO) for b in boards)


@pytest.mark.parametrize(
    ("cell", "cause"),
    [("=A1+1", "formula in B2 has no value"), (datetime.date(2020, 1, 2), "a date"), ("#REF!", "REF")],
)
def test_a_cell_that_is_no_point(cell, cause, workbook):
    with pytest.raises(InputError, match=f"line 2: .*{cause}"):
        load_board(workbook([[1, 2], [2, cell]]))


def test_a_damaged_workbook(workbook):
    path = workbook([[1, 2]])
    path.write_bytes(path.read_bytes()[:-99])
    with pytest.raises(InputError, match="cannot be unpacked"):
        load_board(path)


def first_player_wins(items, has_won):
    """Brute force: whether he can come to hold a choice of the items that wins."""

    @cache
    def wins(mine, free, my_turn):
        if has_won(mine) or not free:
            return has_won(mine)
        replies = (wins(mine | {item} if my_turn else mine, free - {item}, not my_turn) for item in free)
        return any(replies) if my_turn else all(replies)

    return wins(frozenset(), frozenset(items), True)


@pytest.mark.parametrize("step", ["neighbourhoods", "open-neighbourhoods"])
def test_a_domination_game_on_a_catalogue_is_one_command(step, command, tmp_path):
    graphs = [g for g in networkx.graph_atlas_g()[2:53] if not list(networkx.isolates(g))]
    catalogue = b"".join(networkx.to_graph6_bytes(graph, header=False) for graph in graphs).decode()
    run = command("survey", "-", "--derive", step, "--out", "s", "-j", "1", "--json", stdin=catalogue)

    def staller_wins(graph):
        around = [{*graph[v], *[v] * (step == "neighbourhoods")} for v in graph]
        return first_player_wins(graph, lambda held: any(each <= held for each in around))

    assert [row["outcome"] == "first" for row in run.json["rows"]] == list(map(staller_wins, graphs))
    assert (run.json["game"], len(run.json["outcomes"])) == ("maker-breaker", 2)
    (tmp_path / "graphs.g6").write_text(catalogue)
    assert verifier.check(tmp_path / "s", tmp_path / "graphs.g6", derive=step).complete
    with pytest.raises(verifier.InvalidCertificate, match="another"):
        verifier.check(tmp_path / "s", tmp_path / "graphs.g6")


@pytest.mark.parametrize(
    ("order", "length"), [(4, 4), (5, 5), (6, 4), pytest.param(6, 6, marks=pytest.mark.outside)]
)
def test_making_a_path_on_a_complete_graph_is_one_command(order, length, command):
    paths = {frozenset(map(frozenset, pairwise(walk))) for walk in permutations(range(order), length)}
    edges = map(frozenset, combinations(range(order), 2))
    run = command(
        "solve", f"complete:{order}", "--derive", f"copies=P{length}", "--game", "maker-breaker", "--json"
    )
    assert len(load_board(f"complete:{order}", derive=f"copies=P{length}").blocks) == len(paths)
    assert (run.json["outcome"] == "first") == first_player_wins(
        edges, cache(lambda held: any(p <= held for p in paths))
    )


def test_copies_of_named_and_spelt_graphs():
    assert load_board("complete:5", derive="copies=K3") == load_board("cliques:5,3")
    assert load_board("biclique:2,3", derive="copies=C4") == load_board("biclique:2,3", derive="copies=K2,2")
    assert len(load_board("cycle:5", derive="copies=a-b,c-d").blocks) == 5


def test_transversals_against_brute_force():
    rng = random.Random(0)
    for _ in range(40):
        blocks = [set(rng.sample("abcdef", rng.randint(1, 4))) for _ in range(rng.randint(1, 6))]
        hitting = [
            set(c) for n in range(7) for c in combinations("abcdef", n) if all(set(c) & b for b in blocks)
        ]
        minimal = {frozenset(each) for each in hitting if not any(other < each for other in hitting)}
        assert set(map(frozenset, load_board(blocks, derive="transversals").named_blocks())) == minimal


@pytest.mark.parametrize(
    ("board", "step", "cause"),
    [
        ("path:1", "open-neighbourhoods", "path:1: the vertex '1' has no neighbour"),
        ("fano", "copies=K3", "for a graph"),
        ("path:3", "copies=square", "unknown graph"),
        ("path:3", "copies=K1", "no edge"),
    ],
)
def test_a_step_that_does_not_apply(board, step, cause):
    with pytest.raises(InputError, match=cause):
        verifier.solve(board, derive=step)


def test_every_function_that_takes_a_board_derives(tmp_path):
    board, derive = "path:3", ["neighbourhoods"]
    solved = verifier.solve(board, derive=derive)
    assert str(solved.asked) == "maker-breaker on path:3 after neighbourhoods" and solved.outcome == "first"
    assert verifier.check(solved.certificate, board, derive=derive).valid
    assert verifier.audit(board, claim="maker", derive=derive).holds
    assert verifier.encode(board, derive=derive).asked == solved.asked
    assert verifier.crosscheck(board, derive=derive, engines=["search"], out=tmp_path).outcomes == {
        "first": 1
    }
    assert len(verifier.info(board, derive=derive).board.blocks) == 3
    assert verifier.iso("path:3", "biclique:1,2", derive=derive)
    assert len(verifier.minimize(board, {"maker-breaker": "maker"}, derive=derive).board.blocks) == 2
    rows = verifier.table("path:2..3", derive=derive).rows
    assert [(row.board, row.outcomes) for row in rows] == [
        ("path:2 after neighbourhoods", {"maker-breaker": "second"}),
        ("path:3 after neighbourhoods", {"maker-breaker": "first"}),
    ]
