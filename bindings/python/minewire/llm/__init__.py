"""Data sets, exact rewards and whole games as text, for training and testing language models."""

from ._dataset import dataset
from ._reward import readable, reward
from ._text_game import TextGame

__all__ = ["TextGame", "dataset", "readable", "reward"]
