"""What can go wrong."""


class Error(Exception):
    """The base of minewire's exceptions."""


class CommandError(Error):
    """The engine refused a command, and nothing changed. `code` is the protocol's error code."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


class EngineError(Error):
    """The engine could not be started, has been closed, or has died."""
