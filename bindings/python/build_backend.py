"""setuptools' build backend, with the one setting that depends on the Python in use."""

import sysconfig
from typing import Any

from setuptools import build_meta
from setuptools.build_meta import *  # noqa: F403


def build_wheel(folder: str, config_settings: Any = None, metadata_directory: Any = None) -> Any:
    settings = dict(config_settings or {})
    # With the limited API, one wheel serves every Python from 3.10 on, unless it is free-threaded.
    if not sysconfig.get_config_var("Py_GIL_DISABLED"):
        settings["--build-option"] = f"--py-limited-api=cp310 {settings.get('--build-option', '')}"
    return build_meta.build_wheel(folder, settings, metadata_directory)
