"""What may stand around the data in a grid: titles, a heading, counts, labels and notes.

Each margin has a test of whether the grid suggests it, and a way to cut it off. Nothing is decided here: a
suggested margin only adds a reading, and `choosing` weighs them all.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice, takewhile
from typing import NamedTuple

from verifier.formats.grid import Grid, without_padding
from verifier.formats.kinds import WORDY, Kind, counts_from, kind_of
from verifier.formats.text import MOST_POINTS, Row, counted_points, is_number, plain_spelling, repeats
from verifier.game.polling import poll

_NOTE_KINDS: frozenset[Kind] = WORDY | {"decimal"}
_SAMPLE = 2000  # rows enough to show which kinds of name the points have


class Cut(NamedTuple):
    """A grid without the margins that `words` names.

    `is_doubtful`: a line that was cut off looks just like a block. `is_marked`: the file marks the
    margins itself, by an empty top left cell, a rule under the heading, or titles that stand first.
    """

    grid: Grid
    words: tuple[str, ...] = ()
    is_doubtful: bool = False
    is_marked: bool = False


def suggested_cuts(grid: Grid) -> list[Cut]:
    """The whole grid, and then the grid without each combination of the margins that it suggests."""
    cuts = _cuts(grid, ["labels", "notes"] * grid.is_table if grid.is_listed else _SUGGESTIONS)
    whole = [cut for cut in cuts if not _has_corner(cut.grid.heads)]
    if grid.is_ruled:
        whole = [cut for cut in whole if cut.grid.heads and not cut.is_doubtful] or whole
    has_corner = any(_has_corner(cut.grid.heads) for cut in cuts)
    marked = {"heading", "labels"} if has_corner else {"heading"} if grid.is_ruled else set()
    if any(cut.words == ("titles",) and grid.rows[-len(cut.grid.rows)] is cut.grid.rows[0] for cut in cuts):
        marked.add("titles")
    whole = [cut._replace(is_marked=marked.issuperset(cut.words)) for cut in whole]
    return sorted(whole, key=lambda cut: len(cut.words))


def _cuts(grid: Grid, words: Iterable[str]) -> list[Cut]:
    cuts = [Cut(grid)]
    for word in words:
        for cut in [cut for cut in cuts if len(cut.grid.rows) > 1]:
            poll()
            if further := _SUGGESTIONS[word](cut.grid):
                cuts.append(Cut(further.grid, (*cut.words, word), cut.is_doubtful or further.is_doubtful))
    return cuts


def cut_off(grid: Grid, words: Sequence[str]) -> Grid:
    """The margins that the user names go, whether or not the grid suggests them."""
    for word in (word for word in _SUGGESTIONS if word in words and grid.rows):
        suggested = len(grid.rows) > 1 and _SUGGESTIONS[word](grid)
        grid = suggested.grid if suggested else _PLAIN_CUTS[word](grid)
    return grid


def _titles(grid: Grid) -> Cut | None:
    """Lines of words among lines that have none, a lone cell of words in a table, and `Day 1`, `Day 2`."""
    wordy = {name for name in grid.names if not name.isdigit() and kind_of(name) in WORDY}
    once = {name for name in wordy if grid.names[name] == 1}  # a word that comes back is a point
    titles = [row for row in grid.rows if not once.isdisjoint(row.names)] if once else []
    if grid.is_table and 2 * sum(len(row.names) > 1 for row in grid.rows) >= len(grid.rows):
        titles = [row for row in titles if len(row.names) == 1 or _is_a_total(row, grid)]
    elif titles:
        prose = [row for row in grid.rows if row.names[0] in wordy or _is_mostly(row, wordy.__contains__)]
        is_rare = 2 * len(prose) <= len(grid.rows)
        titles = [row for row in prose if is_rare and not once.isdisjoint(row.names)]
    numbered = [row for row in grid.rows if len(row.names) <= 2 and _is_numbered(row)]
    numbers = [" ".join(row.names).split()[-1] for row in numbered]
    is_one_word = len({" ".join(row.names).split()[0] for row in numbered}) == 1
    if 2 * len(numbered) <= len(grid.rows) and is_one_word and counts_from(numbers) == 1:
        titles += numbered
    cut = set(map(id, titles))
    if not 0 < len(cut) < len(grid.rows):
        return None
    body = grid.with_rows([row for row in grid.rows if id(row) not in cut])
    return Cut(body, is_doubtful=any(len(row.names) > 2 and _is_of_points(row, body) for row in titles))


def _is_a_total(row: Row, grid: Grid) -> bool:
    return row is grid.rows[-1] and row.names[0].lower() in ("total", "sum")


def _is_numbered(row: Row) -> bool:
    return not row.names[0].isdigit() and bool(
        re.fullmatch(r"[^\W\d_]{3,} (?:\d+|[A-Z])", " ".join(row.names))
    )


def _is_mostly(row: Row, holds: Callable[[str], bool]) -> bool:
    return 2 * sum(map(holds, row.names)) > len(row.names)


def _is_of_points(row: Row, body: Grid) -> bool:
    points = set(map(plain_spelling, islice(body.names, _SAMPLE)))
    return _is_mostly(row, lambda name: name in body.names or plain_spelling(name) in points)


def _heading(grid: Grid) -> Cut | None:
    """A first line that names the columns, or a title that only its place sets apart."""
    first, second = grid.rows[:2]
    heads, body = [name for name in first.names if name], _without_first_line(grid)
    own = Counter(heads)
    new = [name for name in heads if grid.names[name] == own[name]]
    kinds = Counter(kind_of(name) for row in body.rows[:_SAMPLE] for name in row.names if name)
    widths, start = {len(row.names) for row in body.rows}, counts_from(heads)
    is_indexed = not repeats([row.names[0] for row in body.rows[:_SAMPLE] if row.names])
    is_full = len(first.names) >= max(widths) - is_indexed  # R writes no head above its labels
    is_foreign = any(_folded(kind_of(name)) not in set(map(_folded, kinds)) for name in new)
    is_apart = all(name in new or name.isdigit() for name in heads)
    has_words = any(kind_of(name) in WORDY for name in new)
    stands_out = (len(widths) == 1 and len(heads) not in widths) or second.number > first.number + 1
    runs_on = start is not None and any(counts_from([*heads, name]) for name in islice(body.names, _SAMPLE))
    counts_columns = start == 1 and not runs_on
    if widths == {1}:  # each line may be a word of characters, and their kinds differ by chance
        is_heading = has_words and (len(heads) > 1 or kind_of(heads[0]) not in kinds)
    else:
        is_heading = (
            grid.is_ruled
            or (is_apart and (has_words or is_foreign))
            or (2 * len(new) >= len(heads) and has_words and (is_foreign or stands_out) and not grid.is_table)
            or (
                is_apart
                and is_full
                and not all(map(str.isdigit, heads))
                and (grid.is_table or counts_columns)
            )
            or (is_full and start == 0 and (grid.is_table or "0" in new or not first.names[0]))
            or (is_full and start == 1 and not (first.names[0] and _could_be_blocks(body)))
            or (
                not first.names[0]
                and len(heads) == len(body.rows)
                and widths == {len(first.names)}
                and not repeats(heads)
            )
        )
    if not is_heading or (repeats(heads) and _is_of_points(first, body)):
        return None
    usual = kinds.most_common(1)[0][0]
    is_alike = start is None and all(kind_of(name) == usual for name in heads)
    return Cut(body, is_doubtful=bool(first.names[0]) and (is_alike or _is_of_points(first, body)))


def _folded(kind: Kind) -> str:
    return kind.lower()


def _could_be_blocks(body: Grid) -> bool:
    """The rows of a matrix or an array cannot, so that there any odd line or column is a margin."""
    return not any(repeats(list(filter(None, row.names))) for row in body.rows[:_SAMPLE])


def _has_corner(heads: Sequence[str]) -> bool:
    """An empty top left cell stands above a column of labels."""
    return bool(heads) and not heads[0]


def _without_first_line(grid: Grid) -> Grid:
    return replace(grid, rows=grid.rows[1:], heads=tuple(grid.rows[0].names), is_ruled=False)


def _counts(grid: Grid) -> Cut | None:
    """A first line such as `v b`, `b v`, `b` or `v k λ`, if it is true of the lines below."""
    # `v` and `b` may have a line each.
    if len(grid.rows) > 3 and [len(row.names) == 1 for row in grid.rows[:3]] == [True, True, False]:
        grid = grid.with_rows(
            [Row(grid.rows[0].number, grid.rows[0].names + grid.rows[1].names), *grid.rows[2:]]
        )
    line, first = grid.rows[0]
    if len(first) > 5 or not all(map(is_number, first)):
        return None
    numbers = list(map(int, first))
    if len(grid.rows) - 1 not in numbers and len(grid.rows) > _SAMPLE and numbers[1:]:
        return None
    body = grid.with_rows(grid.rows[1:])
    is_doubtful = not repeats(first) and all(name in body.names for name in first)
    # Below the counts there may be labels and notes too, which would count as points.
    for data in (cut.grid for cut in _cuts(body, ("labels", "notes"))):
        b, v, sizes = len(data.rows), len(data.names), {len(row.names) for row in data.rows}
        if len(numbers) == 2 and b in numbers:
            stated = numbers[numbers[0] == b]
            if stated == v and (b > 1 or set(data.names) <= set(map(str, range(v + 1)))):
                return Cut(body, is_doubtful=is_doubtful)
            if v < stated <= MOST_POINTS and all(map(is_number, data.names)):
                points = counted_points(line, str(stated), "0" not in data.names)
                if set(points.names).issuperset(data.names):
                    return Cut(replace(body, points=points), is_doubtful=is_doubtful)
        elif numbers in ([v], [b]) and 1 not in sizes:
            return Cut(body, is_doubtful=is_doubtful)
        elif len(numbers) > 2 and len(sizes) == 1 and v > 1:
            k = sizes.pop()
            r, index = b * k / v, b * k * (k - 1) / (v * (v - 1))
            if numbers in ([v, b, k], [b, v, k], [v, k, b], [v, k, index], [v, b, r, k, index]):
                return Cut(body, is_doubtful=is_doubtful)
    return None


def _labels(grid: Grid) -> Cut | None:
    """A first column with another name in each row: it counts, or keeps to itself."""
    if grid.labels:
        return None
    firsts = ["".join(row.names[:1]) for row in grid.rows]
    if all(firsts) and repeats(firsts) and _are_kinds_of_row(grid):
        return Cut(_without_first_column(grid))
    if not all(firsts) or repeats(firsts) or (len(grid.rows[0].names) == 1 and " " in firsts[0]):
        return None
    if _has_corner(grid.heads):
        return Cut(_without_first_column(grid))
    is_apart = all(grid.names[name] == 1 for name in firsts)
    start, others = counts_from(firsts), [name for row in grid.rows[:_SAMPLE] for name in row.names[1:]]
    if max(len(row.names) for row in grid.rows) < 3:  # an edge is no labelled point, but `a 0110` is a row
        is_labels = all(len(name) > 2 and set(name) <= {"0", "1"} for name in others) and is_apart
    elif len(firsts) > 2 and not _could_be_blocks(grid):
        is_labels = True
    elif start is not None:
        # Paths and cyclic boards count too, but then so do their other columns.
        seconds = [name for row in grid.rows for name in row.names[1:2]]
        runs_along = len(firsts) > 2 and seconds[:-1] == firsts[1:] and counts_from(seconds) is not None
        is_labels = (is_apart or (start < 2 and firsts[0] not in "aA")) and not runs_along
    else:
        is_foreign = {_stem(name) for name in others}.isdisjoint(map(_stem, firsts[:_SAMPLE]))
        is_named = not any(map(str.isdigit, firsts)) and (grid.is_table or len(firsts) > 3)
        is_labels = is_apart and (is_foreign or bool(grid.heads) or (is_named and repeats(others)))
    return Cut(_without_first_column(grid)) if is_labels else None


def _are_kinds_of_row(grid: Grid) -> bool:
    """Such as `row` and `col`, before points that are all numbers."""
    rows = grid.rows[:_SAMPLE]
    return all(names[2:] and names[0].isalpha() and all(map(str.isdigit, names[1:])) for _, names in rows)


def _stem(name: str) -> str:
    """The kind, and for `B7` also its letters."""
    return name.rstrip("0123456789") if kind_of(name) == "code" else kind_of(name)


def _without_first_column(grid: Grid) -> Grid:
    rows = [Row(number, names[1:]) for number, names in grid.rows]
    is_headed = len(grid.heads) > max(len(row.names) for row in rows) or _has_corner(grid.heads)
    return replace(grid, rows=rows, labels=tuple(r.names[0] for r in grid.rows), heads=grid.heads[is_headed:])


def _notes(grid: Grid) -> Cut | None:
    """Last cells of another kind than the points, or a last column that keeps to itself."""
    if max(len(row.names) for row in grid.rows) < 3:
        return None
    lasts = [row.names[-1] for row in grid.rows if row.names[2:]]
    usual = {kind_of(name) for row in grid.rows[:_SAMPLE] for name in row.names[:2] if name}
    kinds, is_column = set(map(kind_of, set(lasts))), len(lasts) == len(grid.rows)
    # Digits and letters mix in many boards, so only a whole column of them is a sign.
    odd = kinds - {"other"} if is_column and usual.isdisjoint(kinds) else kinds & _NOTE_KINDS - usual
    is_apart = (
        is_column and kinds <= WORDY and all(grid.names[n] == times for n, times in Counter(lasts).items())
    )
    if is_apart and odd != kinds and (grid.is_table or repeats(lasts)):
        return Cut(_without_last_column(grid))
    if odd and (len(usual) < 4 or odd == kinds):  # among names of every kind, one more kind is no sign

        def is_note(name: str) -> bool:
            return not name or kind_of(name) in (odd | _NOTE_KINDS) - usual

        ends = (len(names) - len(list(takewhile(is_note, names[:1:-1]))) for _, names in grid.rows)
        return Cut(
            grid.with_rows([Row(r.number, r.names[:end]) for r, end in zip(grid.rows, ends, strict=True)])
        )
    if is_column and set(lasts) == {"0"} and grid.names["0"] == len(lasts) > 2:  # as it ends a line of DIMACS
        return Cut(_without_last_column(grid))
    has_head = len(grid.heads) == max(len(row.names) for row in grid.rows)
    is_named = has_head and kind_of(grid.heads[-1]) in WORDY and _could_be_blocks(_without_last_column(grid))
    return Cut(_without_last_column(grid)) if is_named else None


def _without_last_column(grid: Grid) -> Grid:
    """Under a heading the column has a place. Otherwise it is the last cell of each row."""
    end = len(grid.heads) - 1 if len(grid.heads) > 2 and grid.is_table else -1
    rows = [Row(number, names[:end]) for number, names in grid.rows]
    return replace(grid.with_rows(list(map(without_padding, rows))), heads=grid.heads[:-1])


_SUGGESTIONS: dict[str, Callable[[Grid], Cut | None]] = {
    "titles": _titles,
    "heading": _heading,
    "counts": _counts,
    "labels": _labels,
    "notes": _notes,
}
_PLAIN_CUTS: dict[str, Callable[[Grid], Grid]] = {
    "titles": lambda grid: grid.with_rows(grid.rows[1:]),
    "heading": _without_first_line,
    "counts": lambda grid: grid.with_rows(grid.rows[1:]),
    "labels": _without_first_column,
    "notes": _without_last_column,
}
