r"""LaTeX, reduced to plain braces: `\{r_{1},\alpha_{2}\}` becomes `{r1,α2}`."""

import re
import unicodedata

from verifier.formats.text import fault, line_at

_LAYOUT = re.compile(
    r"\\begin\{(?:array|tabular)\*?\}(?:\[\w*\])?\{(?:[^{}]|\{[^{}]*\})*\}"
    r"|\\(?:begin|end|label|tag|[hv]space\*?|documentclass|usepackage)(?:\[[^\]\n]*\])?\{[^{}]*\}"
    r"|\\\\(?:\[[^\]\n]*\])?|\\[\[\](),;:! ]|[$&~]"
    r"|\\(?:left|right|[bB]igg?[lr]?|q?quad|hline|cr|(?:top|mid|bottom)rule|nonumber|notag|displaystyle|centering)"
    r"(?![A-Za-z])"
)
_FONTS = re.compile(r"\\(?:math[a-z]+|text[a-z]*|mbox|cal|rm|bf|it|tt)(?![A-Za-z]) *")
_SIGNS = {"infty": "∞", "pmod": " mod ", "bmod": " mod ", "mod": " mod ", "prime": "'", "lambda": "λ"}


def is_latex(text: str) -> bool:
    return re.search(r"\\(?:\{|lbrace|begin\{)", text) is not None


def plain(text: str) -> str:
    r"""Lines keep their numbers.

    >>> plain(r"\{r_{1},\alpha_2, x_{1,2}, 3_{1}\}")
    '{r1,α2, x1.2, 3_1}'
    """
    text = _LAYOUT.sub(lambda layout: " " + "\n" * layout[0].count("\n"), text)
    text = _FONTS.sub("", re.sub(r"\\([lr])brace", lambda m: "\\{" if m[1] == "l" else "\\}", text))

    def sign(macro: re.Match[str]) -> str:
        name = macro[1]
        if name.endswith("dots"):
            return " … "
        try:
            case = "CAPITAL" if name[0].isupper() else "SMALL"
            return _SIGNS.get(name) or unicodedata.lookup(f"GREEK {case} LETTER {name.removeprefix('var')}")
        except KeyError:
            raise fault(line_at(macro), f"unknown LaTeX command \\{name}") from None

    text = re.sub(r"\\([A-Za-z]+)(?: +(?=[_^]))?", sign, text)
    text = re.sub(r"(?<=[_^])\{([^{}\n]*)\}", lambda index: index[1].replace(" ", "").replace(",", "."), text)
    # After a digit the underscore stays, or 1_1 would be 11.
    text = re.sub(r"(?<!\\)[{}]|(?<![\d\\])_|\^(?=')", "", text)
    return re.sub(r"\\([{}_])", r"\1", text)
