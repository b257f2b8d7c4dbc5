"""Fuzz the board readers: any input is read or refused, with no other exception and no hang.

Not a part of the test suite. It needs `pip install atheris`, and an empty folder for what it finds:

    PYTHONPATH=tests python tests/fuzz/fuzz_boards.py FOLDER -max_total_time=600
"""

import gc
import inspect
import io
import sys
from contextlib import suppress
from pathlib import Path

import atheris
from support.board_files import FANO_FILES, PG
from support.paths import INPUTS

from verifier.formats import text
from verifier.formats.decoding import texts_in
from verifier.formats.reading import read_text
from verifier.formats.table import DIVISION_NAMES, MARGIN_NAMES, READ_NAMES
from verifier.game.errors import InputError

# The first byte of an input picks the file's name and the format that is asked for.
ENDINGS = ".tsv .pg .xml .hif .hgr .oa .gml .graphml .adjlist .edgelist .g6 .lst".split()  # noqa: SIM905
WAYS = [
    *[("board", None), ("board.csv", None)] * 40,
    *((f"board{ending}", None) for ending in ENDINGS),
    *((name, format) for name in ("board", "board.csv") for format in READ_NAMES),
    *((name, f"blocks+{word}") for name in ("board", "board.csv") for word in DIVISION_NAMES + MARGIN_NAMES),
    *(("board.csv", f"{format}+heading+labels+notes") for format in READ_NAMES),
]
GRAPHS = [
    "graph [ node [ id 0 ] node [ id 1 ] edge [ source 0 target 1 ] ]",
    '<graphml><graph edgedefault="undirected"><node id="a"/><edge source="a" target="b"/></graph></graphml>',
    "p edge 3 2\ne 1 2\ne 2 3",
    "0 1 {}\n1 2 {'weight': 3}",
    "#\n# GMT now\n#\n0 2\n1 {}\n2 {}\n1 0\n2 0",
]


def read(data):
    name, format = WAYS[data[0] % len(WAYS)] if data else WAYS[0]
    with suppress(InputError):
        for content in texts_in(name, io.BytesIO(data[1:])):
            for entry in read_text(content, format)[:4]:
                with suppress(InputError):
                    assert entry.board().points


def instrument_readers():
    """The import hook of atheris misses an editable install, and would leave the fuzzer blind."""
    for function in filter(inspect.isfunction, gc.get_objects()):
        if Path(function.__code__.co_filename).is_relative_to(Path(text.__file__).parent):
            atheris.instrument_func(function)


def shrink_limits():
    """`7 4 mod 731270` is a sound board, but takes so long under the fuzzer that it passes for a hang."""
    for module in (module for name, module in sys.modules.items() if name.startswith("verifier.formats.")):
        for limit in {"MOST_POINTS", "MOST_INCIDENCES"} & set(vars(module)):
            setattr(module, limit, 20_000)


if __name__ == "__main__":
    shrink_limits()
    instrument_readers()
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    samples = [
        file.encode()
        for file in (*FANO_FILES.values(), PG, ">>sparse6<<:Fa@x^", '{"incidences": []}', *GRAPHS)
    ]
    samples += [file.read_bytes() for file in sorted((INPUTS / "boards").iterdir())]
    for number, sample in enumerate(samples):
        for way in (0, 1):
            (folder / f"sample-{number}-{way}").write_bytes(bytes([way]) + sample)
    atheris.Setup([*sys.argv, "-timeout=20", f"-artifact_prefix={folder}/"], read)
    atheris.Fuzz()
