"""A proof in LaTeX: a document for pdflatex with only the base packages, or a fragment that needs none."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from verifier.views.printed.document import Document, Notation, Paragraph, Table
from verifier.views.wording import visible

_SMALL = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho varsigma sigma tau "
    "upsilon varphi chi psi omega"
)
_CAPITAL = "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
_SYMBOLS = {
    letter: f"\\{command} "
    for letter, command in zip(
        "αβγδεζηθικλμνξπρςστυφχψωΓΔΘΛΞΠΣΥΦΨΩ∞", f"{_SMALL} {_CAPITAL} infty".split(), strict=True
    )
}
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0304\u0308\u030c\u0327", "`'^~=\"vc", strict=True))
_STRAIGHT_QUOTES = {"'": 13, "`": 18}  # where the typewriter font keeps them
_SIGNS = {"×": r"$\times$", "ő": r"\H{o}"}
_DEEPEST_INDENT = 6
_COLUMNS = (r"\played", r"\answered")
_NEW_ROW = r"\\"

_PREAMBLE = r"""\documentclass[10pt,a4paper]{article}
\usepackage[margin=22mm]{geometry}
\usepackage{amsmath,amssymb,array,calc,longtable}
\setlength{\parindent}{0pt}
\setlength{\parskip}{5pt plus 2pt}
\setlength{\emergencystretch}{6em}
\setlength{\LTpre}{3pt}
\setlength{\LTpost}{3pt}
\renewcommand{\arraystretch}{1.15}
\newcommand{\level}[1]{\par\setlength{\leftskip}{#1em}}
\newcommand{\finish}{\unskip\nobreak\hfill\penalty50\hbox{}\nobreak\hfill$\square$}
\newlength{\played}\newlength{\answered}\newlength{\rest}
\newcommand{\measure}[2]{\settowidth{#1}{\begin{tabular}{@{}l@{}}#2\end{tabular}}%
  \ifdim#1>12em \setlength{#1}{12em}\fi \addtolength{\rest}{-#1-2\tabcolsep}}
\newcolumntype{L}[1]{>{\raggedright\arraybackslash}p{#1}}
\begin{document}"""

# All is defined inside one group, so a paper keeps its own macros and can \input several fragments.
_FRAGMENT = r"""\par\begingroup
\setlength{\parindent}{0pt}\setlength{\parskip}{5pt plus 2pt}\setlength{\emergencystretch}{6em}%
\def\text{\mbox}%
\def\level#1{\par\setlength{\leftskip}{#1em}}%
\def\finish{\unskip\nobreak\hfill\penalty50\hbox{}\nobreak\hfill{\fboxsep=.6ex\raisebox{.6ex}{\fbox{}}}}%
\def\measure#1#2{\sbox0{\begin{tabular}{@{}l@{}}#2\end{tabular}}%
  \edef#1{\the\dimexpr\ifdim\wd0>.25\linewidth.25\linewidth\else\wd0\fi+1pt\relax}%
  \edef\rest{\the\dimexpr\rest-#1-1em\relax}}%
\def\cell#1#2{\parbox[t]{#1}{\raggedright\strut#2\strut}}%
\def\row#1{{\parskip=0pt\noindent#1\par}}%"""


def latex_notation(names: Sequence[str]) -> Notation:
    spelt = [_as_symbol(name) or rf"\text{{{typewritten(name)}}}" for name in names]
    if len(set(spelt)) < len(spelt):  # a1 and a₁ must not look alike
        spelt = [rf"\text{{{typewritten(name)}}}" for name in names]
    return Notation(
        spelt,
        math="${}$",
        braces=r"\{{{}\}}",
        comma=r",\penalty2000 ",
        gap=r"\;\penalty700 ",
        between_cycles=r"\allowbreak",
        ratio=r"\frac{{{}}}{{{}}}",
        arrow=r"{\mapsto}",
        times=r"$\times$",
        erdos=r"Erd\H{o}s--",
        end=r"\finish",
        code=typewritten,
    )


def _as_symbol(name: str) -> str | None:
    """A number, or a letter with an index, as a paper would set it.

    >>> _as_symbol("r12"), _as_symbol("α₂"), _as_symbol("ab")
    ('r_{12}', '\\\\alpha _{2}', None)
    """
    if re.fullmatch("[0-9]+", name):
        return name
    if match := re.fullmatch(f"([A-Za-z{''.join(_SYMBOLS)}])([0-9]*)", name.translate(_SUBSCRIPTS)):
        return _SYMBOLS.get(match[1], match[1]) + (f"_{{{match[2]}}}" if match[2] else "")
    return None


def typewritten(text: str) -> str:
    r"""Any text, with no character left that TeX would act on. One that the fonts lack shows its code.

    >>> print(typewritten("a%点"))
    \texttt{a\symbol{37}[U+70B9]}
    """
    return rf"\texttt{{{''.join(map(_character, visible(text)))}}}"


def running_text(text: str) -> str:
    r"""As `typewritten`, but words and plain punctuation keep the font of the page.

    >>> print(running_text("3×3, after a%"))
    3$\times$3, after a\texttt{\symbol{37}}
    """
    # Two hyphens or two quotes would join into another sign.
    odd = r"[^A-Za-z0-9 .,:;()/'-]|(?<=-)-|(?<=')'"
    return re.sub(odd, lambda found: _SIGNS.get(found[0]) or typewritten(found[0]), text)


def _character(c: str) -> str:
    if c.isascii():
        return c if c.isalnum() else r"\ " if c == " " else rf"\symbol{{{_STRAIGHT_QUOTES.get(c, ord(c))}}}"
    if c in _SYMBOLS:
        return f"${_SYMBOLS[c]}$"
    if ord(c) in _SUBSCRIPTS:
        return f"$_{c.translate(_SUBSCRIPTS)}$"
    letter, *marks = list(unicodedata.normalize("NFD", c))
    if letter.isascii() and letter.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return rf"{{\normalfont\{_ACCENTS[marks[0]]}{{{letter}}}}}"
    return f"[U+{ord(c):04X}]"


def as_latex(document: Document) -> str:
    return _typeset(document, f"{_PREAMBLE}\n\n\\section*{{{document.title}}}", _table, r"\end{document}")


def as_fragment(document: Document) -> str:
    return _typeset(document, f"% {document.title}\n{_FRAGMENT}", _rows, r"\par\endgroup")


def _typeset(document: Document, start: str, table: Callable[[Table, int], str], end: str) -> str:
    parts = []
    for block in document.blocks:
        indent = min(block.depth, _DEEPEST_INDENT)
        if isinstance(block, Paragraph):
            head = rf"\textbf{{{block.head}}} " if block.head else ""
            parts.append(rf"\level{{{indent}}}{head}{block.text}")
        else:
            parts.append(table(block, indent + 1))
    # TeX reads a line at a time into a buffer of fixed size.
    body = "\n\n".join(parts).replace(". ", ".\n").replace("$, $", "$,\n$")
    return f"{start}\n\n{body}\n\n{end}\n"


def _rows(table: Table, indent: int) -> str:
    """Each row is a paragraph, so that it can break across pages and columns without longtable."""
    lengths = _COLUMNS[: len(table.rows[0]) - 1]
    lines = [rf"\level{{{indent}}}\smallskip\edef\rest{{\the\dimexpr\linewidth-{indent}em\relax}}"]
    for length, cells in zip(lengths, zip(*table.rows, strict=True), strict=False):
        lines.append(rf"\measure{{{length}}}{{{_NEW_ROW.join(cells)}}}")
    for row in [tuple(rf"\textit{{{head}}}" for head in table.rows[0]), *table.rows[1:]]:
        boxes = (
            rf"\cell{{{length}}}{{{cell}}}" for length, cell in zip((*lengths, r"\rest"), row, strict=True)
        )
        lines.append(r"\row{" + r"\quad".join(boxes) + "}")
    lines[len(lengths) + 1] += r"\nopagebreak"
    return "\n".join(lines)


def _table(table: Table, indent: int) -> str:
    """Every column is measured first, so that one run of pdflatex is enough to line them up."""
    header, *rows = (" & ".join(row) + r" \\" for row in table.rows)
    lines = [
        rf"\level{{0}}\setlength{{\LTleft}}{{{indent}em}}\setlength{{\rest}}{{\linewidth-{indent}em-2\tabcolsep}}"
    ]
    lengths = _COLUMNS[: len(table.rows[0]) - 1]
    for length, cells in zip(lengths, zip(*table.rows, strict=True), strict=False):
        lines.append(rf"\measure{{{length}}}{{{_NEW_ROW.join(cells)}}}")
    columns = "".join(f"L{{{length}}}" for length in (*lengths, r"\rest"))
    start = rf"\begin{{longtable}}{{{columns}}} \hline {header} \hline \endhead \hline \endfoot"
    return "\n".join([*lines, start, *rows, r"\end{longtable}"])
