"""Sends lines to an engine and reads its replies, without deadlock or leftover processes."""

import contextlib
import functools
import os
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable, Sequence
from typing import IO, Any, NoReturn

from . import _arrays, _native
from ._errors import EngineError
from ._parse import parse
from ._program import executable

_INHERITED = (
    "this game, or its engine, belongs to the process that this one was forked from: "
    "start a new one here, or pass its save() to Engine.restore()"
)


def _capacity(pipe: IO[bytes]) -> int:
    """How much an empty pipe takes without blocking."""
    if sys.platform == "linux":
        import fcntl

        with contextlib.suppress(OSError):
            return fcntl.fcntl(pipe, fcntl.F_GETPIPE_SZ)
    return 4096


class Pipe:
    """One reply comes back for each line sent. Threads may share it."""

    def __init__(self, replies: IO[bytes], commands: IO[bytes]) -> None:
        self._replies = replies
        self._commands = commands
        self._capacity = _capacity(commands)
        self._lock = threading.Lock()
        self.is_inherited = False
        # A referee keeps one game. This gives that `Game`, if it still exists.
        self.last_game: Callable[[], Any] = lambda: None
        _PIPES.add(self)

    def send(self, command: str, tag: str | None, *words: Any, **named: Any) -> Any:
        """The reply to a command, as an object. The arguments are those of `_native.line`."""
        line = f"{_native.line(command, tag, *words, **named)}\n"
        return parse(self.ask_many([line.encode()])[0])

    def send_about(self, boards: Any, command: str, mines: Any, options: dict[str, Any]) -> Any:
        """The answer to a question about one observation, or a list of answers about a stack."""

        def ask(rows: list[str]) -> Any:
            subject = {"position": "/".join(rows), "mines": mines}
            return _arrays.with_odds(self.send(command, "", options=subject | options))

        return _arrays.each(boards, ask)

    def ask_many(self, lines: list[bytes]) -> list[bytes]:
        if self.is_inherited:
            raise EngineError(_INHERITED)
        data = b"".join(lines)
        with self._lock:
            # The engine stops reading while its replies go unread, so a thread must do the writing.
            writer = None
            try:
                if len(data) > self._capacity:
                    writer = threading.Thread(target=self._send, args=(data,), daemon=True)
                    writer.start()
                else:
                    self._send(data)
                read = self._replies.readline
                replies = [read() for _ in lines]
            except BaseException as cause:
                self._fail(cause)
            if replies and replies[-1][-1:] != b"\n":
                self._fail(None)
            if writer:
                writer.join()
            return replies

    def close(self) -> None:
        """Frees whatever the pipe owns."""

    def disown(self) -> None:
        """Detaches a forked child from the pipe, so that it cannot take its parent's replies."""
        self.is_inherited = True
        # Closing the streams could flush them, or wait for a lock that another thread held.
        with open(os.devnull, "r+b") as nowhere:
            for stream in (self._replies, self._commands):
                if not stream.closed:
                    os.dup2(nowhere.fileno(), stream.fileno(), inheritable=False)

    def _send(self, data: bytes) -> None:
        # If this fails, so does the reading, which reports it.
        with contextlib.suppress(OSError, ValueError):
            self._commands.write(data)
            self._commands.flush()

    def _fail(self, cause: BaseException | None) -> NoReturn:
        """Closes the pipe, even after Ctrl-C, as the next reply would answer the wrong line."""
        self.close()
        if cause is None or isinstance(cause, OSError | ValueError):
            raise self._ending() from None
        raise cause

    def _ending(self) -> BaseException:
        raise NotImplementedError


_PIPES: "weakref.WeakSet[Pipe]" = weakref.WeakSet()


def _disown_all() -> None:
    for pipe in _PIPES:
        pipe.disown()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_disown_all)
    os.register_at_fork(
        before=_native.before_fork,
        after_in_parent=_native.after_fork_in_parent,
        after_in_child=_native.after_fork_in_child,
    )


class ChildPipe(Pipe):
    """A pipe to an engine of its own."""

    def __init__(
        self,
        program: str | os.PathLike[str] | None = None,
        options: Sequence[str] = (),
        record: str | os.PathLike[str] | None = None,
    ) -> None:
        program = program or executable()
        # A forked child runs this command again. It omits --record, as that file is the parent's.
        self.command = (program, options)
        if record is not None:
            options = [*options, f"--record={os.fspath(record)}"]
        try:
            # Its own session or process group keeps Ctrl-C from it. It ends when its input does.
            self.process = subprocess.Popen(
                [program, *options],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as cause:
            raise EngineError(f"cannot start {program}: {cause.strerror}") from None
        assert self.process.stdout and self.process.stdin
        super().__init__(self.process.stdout, self.process.stdin)
        self._stop = weakref.finalize(self, _stop, self.process, os.getpid())

    @property
    def is_closed(self) -> bool:
        return not self._stop.alive

    def close(self) -> None:
        self._stop()

    def _ending(self) -> BaseException:
        return EngineError(f"the engine is closed or has died (status {self.process.returncode})")


def _stop(process: "subprocess.Popen[bytes]", owner: int) -> None:
    # A forked copy of this process must not take the engine from its parent.
    if os.getpid() == owner:
        process.kill()
        process.wait()
        for stream in (process.stdin, process.stdout):
            with contextlib.suppress(OSError):
                assert stream
                stream.close()


class ArenaPipe(Pipe):
    """This process's own standard input and output, which lead to the arena or `check --bot`."""

    def __init__(self, parent: str) -> None:
        self.is_refereed = parent != "check"
        super().__init__(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
        # From here on `print` goes to standard error, and cannot be taken for a command.
        os.dup2(2, 1)
        sys.stdout = sys.stderr

    def _ending(self) -> BaseException:
        return SystemExit(0)


@functools.cache
def arena_pipe() -> ArenaPipe | None:
    """The pipe to the arena, if that started this process. Child processes do not inherit it."""
    parent = os.environ.pop("MINEWIRE_ARENA", None)
    return ArenaPipe(parent) if parent else None
