"""`python -m minewire` runs the program, for when it is not on the PATH."""

import os
import subprocess
import sys

from . import executable

if __name__ == "__main__":
    command = [executable(), *sys.argv[1:]]
    if os.name == "posix":
        os.execv(command[0], command)
    sys.exit(subprocess.call(command))
