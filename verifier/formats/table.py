"""The names that `--format` and `--to` take. It imports no reader, so that the help can use it."""

from typing import NamedTuple

from verifier.game.errors import InputError

READ_NAMES = (
    *("adjacency", "adjacency-matrix", "array", "base-blocks", "blocks", "brackets", "columns", "compact"),
    *("dimacs", "edges", "field-book", "gap", "gml", "graeco-latin", "graph6", "graphml", "hgr", "hif"),
    *("incidence", "json", "latin", "mols", "pace", "paragraphs", "pg", "transposed", "triples", "xml"),
)
WRITE_NAMES = ("blocks", "gap", "hgr", "hif", "json", "pg")
DIVISION_NAMES = ("cells", "parts", "words")
MARGIN_NAMES = ("titles", "heading", "counts", "labels", "notes")


class Format(NamedTuple):
    """A reader, and the words that say how to divide the cells and which margins to leave out."""

    name: str
    words: tuple[str, ...] = ()

    def __str__(self) -> str:
        return "+".join([self.name, *self.words])

    @staticmethod
    def parse(text: str) -> "Format":
        """
        >>> Format.parse("blocks+heading")
        Format(name='blocks', words=('heading',))
        """
        name, *words = str(text).split("+")
        if name not in READ_NAMES:
            raise InputError(f"unknown format {name!r}: use one of {', '.join(READ_NAMES)}")
        known = ("bipartite",) if name in ("gml", "graphml") else (*DIVISION_NAMES, *MARGIN_NAMES)
        if unknown := [word for word in words if word not in known]:
            raise InputError(f"unknown word {unknown[0]!r} in the format: after + use {', '.join(known)}")
        if len(set(words) & set(DIVISION_NAMES)) > 1:
            raise InputError(f"a format takes only one of {', '.join(DIVISION_NAMES)}")
        return Format(name, tuple(words))
