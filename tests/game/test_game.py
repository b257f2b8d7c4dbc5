import itertools

import pytest

import verifier
from verifier import InputError
from verifier.game.query import Query, split_moves
from verifier.game.schedule import Schedule
from verifier.posing.questions import pose
from verifier.runtime.limits import parse_memory
from verifier.runtime.saving import replacing


def test_schedules_are_equal_exactly_when_they_spell_the_same_turns():
    words = [word for size in range(4) for word in itertools.product((True, False), repeat=size)]
    spelled = {(p, c): (p + c * 24)[:24] for p in words for c in words if c}
    for one, other in itertools.combinations(spelled, 2):
        assert (Schedule.of(*one) == Schedule.of(*other)) == (spelled[one] == spelled[other])
    for (prefix, cycle), turns in spelled.items():
        assert Schedule.of(prefix, cycle).advanced().take(23) == list(turns[1:])


def test_moves_follow_the_schedule():
    game = pose("3x3", Query(moves="1,2,3,4", turns="XOO(XO)")).game
    assert (game.named(game.x), game.named(game.o), game.turns.spell()) == (["1", "4"], ["2", "3"], "(OX)")


def test_a_comma_inside_a_name_does_not_split_the_moves():
    assert split_moves("(0, 1),(1, 1), 7", ["(0, 1)", "(1, 1)", "7"]) == ["(0, 1)", "(1, 1)", "7"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"moves": "1,1"}, "move 2 takes the point '1', which is already taken"),
        ({"moves": "10"}, "no point '10'"),
        ({"moves": "1,4,2,5,3,6"}, "move 6 .* after the game was won"),
        ({"turns": "XO"}, "not a turn schedule"),
        ({"depth": -1}, "0 or more"),
        ({"game": "chess"}, "unknown game 'chess'"),
        ({"engine": "oracle"}, "unknown engine"),
        ({"timeout": 0}, "positive"),
        ({"memory": "lots"}, "not an amount of memory"),
        ({"jobs": 0}, "at least 1"),
        ({"game": "misere", "depth": 3}, "no depth"),
        ({"game": "wild", "moves": "5"}, "legal moves include 1:x"),
        ({"game": "quantum", "turns": "(XXO)"}, "alternating"),
        ({"game": "wild", "score_optimizing": "both"}, "defined for tic-tac-toe"),
    ],
)
def test_bad_questions_name_their_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        verifier.solve("3x3", **options)


@pytest.mark.parametrize(
    ("blocks", "cause"), [([[2, 3], [2, 2]], "twice"), ([[1], []], "empty"), ([1, 2], "list of points")]
)
def test_bad_boards_name_their_cause(blocks, cause):
    with pytest.raises(InputError, match=cause):
        verifier.solve(blocks)


def test_memory_sizes():
    assert [parse_memory(size) for size in ("512", "512m", "2 GiB", "1KB")] == [2**29, 2**29, 2**31, 1024]


def test_a_failed_write_keeps_the_old_file(tmp_path):
    path = tmp_path / "kept"
    path.write_text("old")
    with pytest.raises(OSError, match="full"), replacing(path) as stream:
        stream.write(b"new")
        raise OSError("disk full")
    assert [(p.name, p.read_text()) for p in tmp_path.iterdir()] == [("kept", "old")]
