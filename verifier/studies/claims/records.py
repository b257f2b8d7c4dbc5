"""From a table of TOML to a frozen record, with every key and type checked."""

from collections.abc import Mapping
from dataclasses import fields
from difflib import get_close_matches
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin

from verifier.game.errors import InputError

Record = TypeVar("Record")


def keys_of(kind: type) -> list[str]:
    return [each.name for each in fields(kind)]


def require_known(table: Mapping[str, object], keys: list[str], place: str) -> None:
    for key in table:
        if key not in keys:
            hint = "".join(f"; did you mean {close!r}?" for close in get_close_matches(key, keys, 1))
            raise InputError(f"{place} has the unknown key {key!r}{hint}")


def require_one_of(word: str, choices: tuple[str, ...], what: str) -> None:
    if word not in choices:
        raise InputError(f"{what} is {word!r}, not one of {', '.join(choices)}")


def record(kind: type[Record], table: object, place: str) -> Record:
    """A misspelt key must not silently weaken the evidence, so each key and each type is checked."""
    if not isinstance(table, Mapping):
        raise InputError(f"{place} must be a table")
    types = {f.name: f.type for f in fields(kind)}  # type: ignore[arg-type]
    require_known(table, list(types), place)
    for key, value in table.items():
        if not _is_a(value, types[key]):
            raise InputError(f"{place}: {key} = {value!r} is of the wrong type")
    try:
        return kind(**table)
    except TypeError as error:
        raise InputError(f"{place} lacks {str(error).rpartition(': ')[2]}") from None


def _is_a(value: object, wanted: Any) -> bool:
    if isinstance(wanted, UnionType):
        return any(_is_a(value, option) for option in get_args(wanted))
    if get_origin(wanted) is list:
        return isinstance(value, list) and all(_is_a(item, get_args(wanted)[0]) for item in value)
    return wanted is Any or type(value) is (get_origin(wanted) or wanted)
