"""Keywords to the option values that the command line would give."""

import os
import re
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

SEPARATORS = {"wall": "", "open": "", "order": "", "shard": "/"}
NUMBER = re.compile(r"-?(\d[\d.e+-]*|inf)|True|False")


def _text(value: Any, separator: str) -> str:
    if isinstance(value, str | bytes | os.PathLike):
        return os.fsdecode(value)
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Iterable):
        items = [_text(item, separator) for item in value]
        # Numbers that touched would be read as one.
        are_numbers = all(NUMBER.fullmatch(item) for item in items)
        return (separator or ("," if are_numbers else "")).join(items)
    return str(value)


def option_values(keywords: Mapping[str, Any]) -> list[tuple[str, bytes | bool]]:
    """Names and values; a flag has True or False."""
    values: list[tuple[str, bytes | bool]] = []
    for keyword, value in keywords.items():
        name = keyword.removesuffix("_").replace("_", "-")
        if isinstance(value, bool | np.bool_):
            # In an array of booleans they are the symbols.
            values.append((name, b"%d" % value if name in ("wall", "open") else bool(value)))
        elif value is not None:
            values.append((name, os.fsencode(_text(value, SEPARATORS.get(name, ",")))))
    return values
