"""Where the `minewire` program is."""

import functools
import os
import shutil
from collections.abc import Iterator
from importlib import metadata

from ._errors import EngineError

_NAME = "minewire.exe" if os.name == "nt" else "minewire"


@functools.cache
def executable() -> str:
    """The path of the `minewire` program: the one installed with this package, or else on PATH."""
    installed = next(filter(os.path.isfile, _installed_paths()), None)
    if found := installed or shutil.which("minewire"):
        return found
    raise EngineError("cannot find the minewire program: reinstall the package, or put it on PATH")


def _installed_paths() -> Iterator[str]:
    # `pip install --target` moves the program here, and leaves a wrong path in the RECORD file.
    package = os.path.dirname(__file__)
    sites = [os.path.dirname(path) for path in (package, os.path.realpath(package))]
    yield from (os.path.join(site, "bin", _NAME) for site in sites)

    beside_us = metadata.distributions(name="minewire", path=sites)
    for distribution in [*beside_us, *metadata.distributions(name="minewire")]:
        for file in distribution.files or []:
            if file.name == _NAME:
                # The path leaves site-packages with `..`. If that folder is a symbolic link, the
                # installer may have meant the parent of the link, or of where it leads.
                yield os.path.normpath(str(file.locate()))
                yield os.path.realpath(str(file.locate()))
