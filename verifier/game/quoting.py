"""A user's name inside a sentence of ours."""

import re


def quoted(name: str) -> str:
    """A name, in quotes if it could be misread in a list, or be taken for words of ours.

    >>> print(quoted("α₂"), quoted("proofs/td:4,5#2.cert"), quoted("valid: yes"))
    α₂ proofs/td:4,5#2.cert 'valid: yes'
    """
    return name if re.fullmatch(r"[\w./=+-]+([:(#][\w./#(),:=+-]*[\w)])?", name) else repr(name)
