"""Holding a document to the settings, and wording what is wrong with it."""

from copy import deepcopy
from difflib import get_close_matches
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from nnlecture.errors import suggestion
from nnlecture.faults import Faults
from nnlecture.lesson.document import Document
from nnlecture.lesson.settings import Section, Settings

_SECTIONS: dict[str, type[Section]] = {
    name: field.annotation
    for name, field in Settings.model_fields.items()
    if isinstance(field.annotation, type) and issubclass(field.annotation, Section)
}
KEYS = [
    *(name for name in Settings.model_fields if name not in _SECTIONS),
    *(f"{name}.{key}" for name, section in _SECTIONS.items() for key in section.model_fields),
]
_EXPECTED = {
    "tuple_type": "a list in [brackets]",
    "dict_type": "a table",
    "model_type": "a table",
    "string_type": "text in quotes",
    "path_type": "a path in quotes",
    "int_type": "a whole number",
    "int_parsing": "a whole number",
    "float_type": "a number",
    "finite_number": "a finite number",
    "bool_type": "true or false",
    "bool_parsing": "true or false",
    "greater_than": "more than {gt:,.0f}",
    "greater_than_equal": "at least {ge:,}",
    "less_than_equal": "at most {le:,}",
    "too_short": "a list of at least {min_length}",
    "too_long": "a list of at most {max_length}",
}


def validate(document: Document, faults: Faults) -> tuple[Settings | None, set[str]]:
    """The settings without their faulty keys, so that checking can go on; and the keys meant."""
    try:
        return Settings.model_validate(document), set()
    except ValidationError as invalid:
        errors = invalid.errors()

    rest = deepcopy(document)
    faulty: set[str] = set()
    for error in errors:
        faults.add(_message(error))
        table, *keys = map(str, error["loc"][:2])
        if keys and table in _SECTIONS:
            rest[table].pop(keys[0], None)
            meant = get_close_matches(keys[0], _SECTIONS[table].model_fields, n=1)
            faulty.update(f"{table}.{key}" for key in meant)
        else:
            rest.pop(table, None)
            meant = get_close_matches(table, _SECTIONS, n=1)
            faulty.update(key for key in KEYS if key.partition(".")[0] in meant)
    try:
        return Settings.model_validate(rest), faulty
    except ValidationError:
        return None, faulty


def _message(error: ErrorDetails) -> str:
    key = ".".join(part for part in error["loc"] if isinstance(part, str))
    if places := [str(part + 1) for part in error["loc"] if isinstance(part, int)]:
        key += f" (item {', '.join(places)})"
    match error["type"]:
        case "extra_forbidden":
            return f"{key} is not a key of a lesson.{_nearest_key(key)}"
        case "missing" if error["loc"][0] == "outline":
            return f"{key} is missing. An added beat needs both after and say."
        case "missing":
            return f'{key} is missing. A lesson needs [data] with target = "the column to predict".'
        case "value_error":
            return f"{key}: {error['ctx']['error']}"
        case kind if kind in _EXPECTED:
            expected = _EXPECTED[kind].format(**error.get("ctx", {}))
            return f"{key} must be {expected}, not {_described(error['input'])}."
    return f"{key}: {error['msg']}."


def _nearest_key(key: str) -> str:
    table, _, name = key.lower().rpartition(".")
    if elsewhere := [known for known in KEYS if known.rpartition(".")[2] == name]:
        return suggestion(elsewhere[0], elsewhere)
    siblings = list((_SECTIONS.get(table) or Settings).model_fields)
    return suggestion(name, siblings) or f" The keys there are {', '.join(siblings)}."


def _described(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"a list of {len(value)}"
    if isinstance(value, dict):
        return "a table"
    return f'"{value[:40]}"' if isinstance(value, str) else str(value).lower()
