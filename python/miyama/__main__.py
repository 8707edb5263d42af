"""Runs the program that was installed with this package.

The kernel starts this way because Jupyter knows its own Python, even when the
environment's programs are not on the PATH.
"""

import os
import subprocess
import sys
from importlib.metadata import files


def program() -> str:
    for file in files("miyama") or []:
        if file.name in ("miyama", "miyama.exe"):
            return str(file.locate())
    sys.exit("The miyama program is missing. Install the package again.")


def main() -> None:
    command = [program(), *sys.argv[1:]]
    if sys.platform == "win32":
        # Windows cannot replace a process. The kernel inherits a handle to Jupyter.
        sys.exit(subprocess.call(command, close_fds=False))
    else:
        os.execv(command[0], command)


if __name__ == "__main__":
    main()
