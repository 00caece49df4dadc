"""What the client needs of an engine, whether that is in this process or down a pipe."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Protocol, TypeVar

Result = TypeVar("Result")

# On a board with more cells than this, any command may take long enough to hold up Ctrl-C.
LARGE = 1 << 16


class Link(Protocol):
    def call(self, line: str) -> Any:
        """One line's reply, as an object. An error reply is raised as an exception."""

    def call_long(self, line: str) -> Any:
        """The same, for a command that may take seconds."""

    def ask_many(self, lines: list[bytes]) -> list[bytes]:
        """Each line's reply, as bytes."""

    def close(self) -> None: ...


def interruptibly(job: Callable[..., Result], *arguments: Any) -> Result:
    """Runs native code in a thread, so that Ctrl-C can end the wait. The job itself goes on."""
    if threading.current_thread() is not threading.main_thread():
        return job(*arguments)
    future: Future[Result] = Future()

    def work() -> None:
        try:
            future.set_result(job(*arguments))
        except BaseException as error:
            future.set_exception(error)

    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    # On Windows a wait with no time limit cannot be interrupted.
    while thread.is_alive():
        thread.join(0.1)
    return future.result()
