"""Finds a model's final answer, and has the engine read it."""

import re
from collections.abc import Mapping
from typing import Any, Literal

from .. import _native

Cell = tuple[int, int]
Notation = Literal["a1", "row_col"]

DESCRIPTIONS = {
    "a1": "A cell is named by its column's letter and then its row's number, such as b4.",
    "row_col": "A cell is named by its row and then its column, both from 0, such as (3, 1).",
}
# This is far above any real answer, and keeps a hostile one from taking long.
_MOST_CHARACTERS = 100_000
_ANSWER = re.compile(r"<answer>((?:(?!</?answer>).)*)</answer>", re.IGNORECASE | re.DOTALL)
_BULLET = re.compile(r"^[ \t]*(?:[-+•]|\d+[.)])[ \t]+", re.MULTILINE)
# Such as "(safe)" or "(0% chance)". A remark that names another cell is a second answer, and stays.
_REMARK = re.compile(r"\((?:[^()\d]|(?<![a-z\d.])[\d.]+ ?%)*\)", re.IGNORECASE)


def check_notation(name: str) -> None:
    if name not in DESCRIPTIONS:
        raise ValueError(f"notation must be one of {list(DESCRIPTIONS)}, not {name!r}")


def without_reasoning(text: str) -> str:
    """Reasoning comes before the last `</think>`, or follows a `<think>` that was cut off."""
    return text.rpartition("</think>")[2].partition("<think>")[0][-_MOST_CHARACTERS:]


def final_answer(text: str) -> str | None:
    """What is in the last pair of answer tags, outside the reasoning."""
    # A model that quotes the prompt's "<answer> and </answer>" has not answered.
    answers = [
        found for found in _ANSWER.findall(without_reasoning(text)) if found.strip() != "and"
    ]
    return _REMARK.sub("", _BULLET.sub("", answers[-1])) if answers else None


def read(text: str, notation: str, size: tuple[int, int] | None) -> tuple[str, list[Cell]]:
    """A command's name and its cells. Raises `CommandError` if the words are not clear."""
    command, *words = _native.translate(
        text.encode(errors="replace").decode(), notation, size
    ).split()
    if len(words) % 2 or not all(word.isascii() and word.isdigit() for word in words):
        return "", []
    return command, list(zip(map(int, words[::2]), map(int, words[1::2]), strict=True))


def text_of(completion: Any) -> str:
    """A string itself, or the text of the model's last message, which is a dict or an object."""
    if isinstance(completion, str):
        return completion
    messages = completion if isinstance(completion, list | tuple) else [completion]
    own = [message for message in messages if _field(message, "role", "assistant") == "assistant"]
    content = _field(own[-1], "content", NotImplemented) if own else None
    if isinstance(content, list | tuple):
        texts = (part for part in content if _field(part, "type", "text") == "text")
        return "".join(text_of(_field(part, "text", part)) for part in texts)
    if not isinstance(content, str | None):
        raise TypeError(f"a completion is a string or a list of messages, not {completion!r:.80}")
    return content or ""


def _field(item: Any, name: str, default: Any) -> Any:
    return item.get(name, default) if isinstance(item, Mapping) else getattr(item, name, default)
