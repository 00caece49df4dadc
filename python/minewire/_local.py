"""The engine in this process."""

import os
import sys
from collections.abc import Callable
from typing import Any

from . import _native
from ._link import interruptibly


class LocalEngine:
    """It fails as a pipe would: once closed or interrupted, it raises `EngineError`."""

    def __init__(self) -> None:
        self.is_closed = False
        self._attach(_native.Engine())

    def call_long(self, line: str) -> Any:
        return self._wait(self.call, line)

    def ask_many(self, lines: list[bytes]) -> list[bytes]:
        replies: list[bytes] = self._wait(self.native.ask_many, lines)
        return replies

    def close(self) -> None:
        """Swaps in an engine that has quit, because the old one may be busy with a command."""
        closed = _native.Engine()
        closed.call("quit")
        self._attach(closed)
        self.is_closed = True

    def _attach(self, engine: _native.Engine) -> None:
        self.native = engine
        self.call = engine.call
        self.text = engine.text

    def _wait(self, job: Callable[[Any], Any], argument: Any) -> Any:
        try:
            return interruptibly(job, argument)
        except Exception:
            raise
        except BaseException:  # After Ctrl-C the engine is still busy with the job.
            self.close()
            raise


if sys.platform != "win32":
    os.register_at_fork(
        before=_native.before_fork,
        after_in_parent=_native.after_fork_in_parent,
        after_in_child=_native.after_fork_in_child,
    )
