"""Formats that we know and do not read. Each is refused by its name, since some would pass for blocks."""

import re

from verifier.formats.text import fault, line_at

_SAVE = "save the blocks as CSV or plain text"
_GRAPH = "write it as graph6, GML or GraphML, or with one edge to a line"
_TEXT = (
    (r"\A%%MatrixMarket", "a Matrix Market file", "write the whole matrix of 0 and 1"),
    (r"<gexf\b", "a GEXF graph", _GRAPH),
    (r'^(?:strict )?(?:di)?graph(?: [\w"]+)? ?\{[^}]*-[->]', "a Graphviz (DOT) graph", _GRAPH),
    (r"^\*[Vv]ertices +\d+", "a Pajek network", _GRAPH),
    (r"^LEDA\.GRAPH$", "a LEDA graph", _GRAPH),
    (r"\A(?:>>digraph6<<)?&[?-~]+$", "a directed graph in digraph6", _GRAPH),
    (r'\A\s*\{\s*"directed": *\w+,\s*"multigraph"', "a graph in the JSON of networkx", _GRAPH),
    (r'"(?:hypergraph-data|edge-dict)" *:', "a hypergraph in the JSON of XGI", "write it as HIF"),
    (r'"hypergraph_type" *:', "a hypergraph in the JSON of hypergraphx", "write it as HIF"),
    (r"\A\s*(?i:<!doctype html|<html\b|<table\b)", "a web page", _SAVE),
    (r"\Atictacproof(?:-\w+)? \d+\ngame ", "a certificate", "give it to check"),
)
_ENDINGS = {".graph": "a METIS graph", ".metis": "a METIS graph", ".sif": "a Cytoscape network"}
_START = 4096


def refuse_text(text: str, ending: str) -> None:
    if ending in _ENDINGS:
        raise fault(1, f"a {ending} file is {_ENDINGS[ending]}, which is not read: {_GRAPH}")
    if header := re.search(r"\np +w?cnf +\d+ +\d+", "\n" + text):  # below any number of comments
        raise fault(line_at(header), "this is a DIMACS formula, not a board")
    for signature, name, remedy in _TEXT:
        if found := re.search(signature, text[:_START], re.MULTILINE):
            raise fault(line_at(found), f"this is {name}, which is not read: {remedy}")
