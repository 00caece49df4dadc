"""The one build setting that depends on the Python in use. The others are in `pyproject.toml`."""

import sysconfig

from setuptools import setup

# With the limited API, one wheel serves every Python from 3.10 on. Free-threaded Python lacks it.
is_free_threaded = sysconfig.get_config_var("Py_GIL_DISABLED")
setup(options={} if is_free_threaded else {"bdist_wheel": {"py_limited_api": "cp310"}})
