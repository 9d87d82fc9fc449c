"""Submitted answers, brought down to the content of a file."""

import io
import json
import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from bitmaze._inputs import as_array, is_array
from bitmaze._tables import import_pyarrow


def plain_answer(value: Any) -> Any:
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if is_array(value):
        return as_array(value).tolist()
    if type(value).__name__ in ("NAType", "NaTType"):  # pandas' missing values.
        return None
    if hasattr(value, "isoformat"):
        return value.isoformat()
    raise TypeError(f"an answer cannot hold a value of type {type(value).__name__}")


def _answer_line(answer: Any) -> str:
    """As a record, so that no answer is taken for a heading or a key."""
    if isinstance(answer, str):  # A lone surrogate would leave the whole string undecoded.
        answer = answer.encode(errors="replace").decode()
    record = dict(answer) if isinstance(answer, Mapping) else {"answer": answer}
    return json.dumps(record, default=plain_answer)


def _answer_file(answers: Any) -> bytes:
    names = getattr(answers, "column_names", getattr(answers, "columns", [0]))
    if all(isinstance(name, str) for name in names):  # A table, whose rows are records.
        if hasattr(answers, "iloc"):
            answers = answers.astype(object).where(answers.notna(), None).to_dict("records")
        elif hasattr(answers, "__arrow_c_stream__"):
            answers = import_pyarrow().table(answers).to_pylist()
    if is_array(answers) and np.ndim(answers) >= 2:
        file = io.BytesIO()
        np.save(file, as_array(answers), allow_pickle=False)
        return file.getvalue()
    if isinstance(answers, Mapping):
        raise TypeError("answers must be a path, a sequence or an array, not a mapping")
    items = answers.tolist() if hasattr(answers, "tolist") else answers
    return "".join(_answer_line(answer) + "\n" for answer in items).encode()


def take_answers(answers: Any, options: dict[str, Any]) -> bytes | None:
    """The content of the answers. A file that the native module reads becomes an option instead."""
    if not isinstance(answers, str | os.PathLike):
        return None if answers is None else _answer_file(answers)
    if os.fspath(answers).endswith(".parquet"):
        return _answer_file(import_pyarrow().parquet.read_table(answers))
    options["answers"] = answers
    return None
