"""How cells are written for a model, and how its answers are read."""

import re
from typing import Literal

from .._words import Labels

Cell = tuple[int, int]
NotationName = Literal["a1", "row_col"]

_ANSWER = re.compile(r"<answer>([^<]*)</answer>", re.IGNORECASE | re.ASCII)
_ANSWER_END = re.compile(r"</answer>", re.IGNORECASE | re.ASCII)
# These limits are far above any real answer, and keep a hostile one from taking long.
_MOST_ANSWERS = 8
MOST_CHARACTERS = 100_000
_WORD = re.compile(r"[^\s,;:!?*_`'\"()\[\]]+")


def marked_answers(text: str) -> list[str]:
    """What is between each pair of answer tags. The list is empty if any of them is unusable."""
    answers: list[str] = []
    for number, end in enumerate(_ANSWER_END.finditer(text)):
        start = text.rfind("<", 0, end.start())
        match = _ANSWER.match(text, max(start, 0))
        if not match or len(match[1]) > MOST_CHARACTERS or number == _MOST_ANSWERS:
            return []
        # A model that quotes the prompt's "<answer> and </answer>" has not answered yet.
        if words(match[1]):
            answers.append(match[1])
    return answers


def words(text: str) -> list[str]:
    """In small letters, and without the punctuation and the Markdown around them."""
    stripped = (word.rstrip(".") for word in _WORD.findall(text.lower()))
    return [word for word in stripped if word not in ("", "and")]


class A1:
    """As in a spreadsheet: b4 is x 1 and y 3."""

    key = "a1"
    labels: Labels = "a1"
    description = "A cell is named by its column's letter and then its row's number, such as b4."
    _NAME = re.compile(r"([a-z]{1,3})([0-9]{1,4})")

    def name(self, cell: Cell) -> str:
        letters, number = "", cell[0] + 1
        while number:
            number, letter = divmod(number - 1, 26)
            letters = chr(ord("a") + letter) + letters
        return f"{letters}{cell[1] + 1}"

    def cells(self, names: list[str]) -> list[Cell] | None:
        """None unless every word is a part of a cell."""
        cells = []
        for name in names:
            if not (match := self._NAME.fullmatch(name)):
                return None
            column = 0
            for letter in match[1]:
                column = 26 * column + ord(letter) - ord("a") + 1
            cells.append((column - 1, int(match[2]) - 1))
        return cells


class RowColumn:
    """As most existing benchmarks have it: (3, 1) is x 1 and y 3."""

    key = "row_col"
    labels: Labels = "xy"
    description = "A cell is named by its row and then its column, both from 0, such as (3, 1)."
    _CELL = re.compile(r"(?:row )?([0-9]{1,4}) (?:col |column )?([0-9]{1,4}) ")

    def name(self, cell: Cell) -> str:
        return f"({cell[1]}, {cell[0]})"

    def cells(self, names: list[str]) -> list[Cell] | None:
        text = "".join(f"{name} " for name in names)
        if self._CELL.sub("", text):
            return None
        return [(int(column), int(row)) for row, column in self._CELL.findall(text)]


Notation = A1 | RowColumn
_NOTATIONS: dict[str, Notation] = {"a1": A1(), "row_col": RowColumn()}


def notation_named(name: str) -> Notation:
    if name not in _NOTATIONS:
        raise ValueError(f"notation must be one of {list(_NOTATIONS)}, not {name!r}")
    return _NOTATIONS[name]
