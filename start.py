"""Opens the IDE, after installing what it needs into `.venv`. Arguments go to `citweb`.

Only the standard library is used, in a syntax that a Python too old for citweb can still read.
"""

from __future__ import annotations

import hashlib
import os
import platform
import signal
import subprocess
import sys
import sysconfig
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
WINDOWS = os.name == "nt"
OLDEST_PYTHON = (3, 11)
# The platforms where all that is pinned installs without a compiler.
NEWEST_PYTHON = {
    "linux-aarch64": (3, 14),
    "linux-x86_64": (3, 14),
    "macosx-arm64": (3, 14),
    "macosx-x86_64": (3, 13),
    "win-amd64": (3, 14),
}


class StartError(Exception):
    """What stands in the way, in one line for the user."""


def this_platform() -> str:
    # One Python can hold code for both kinds of Mac, so its own name does not tell which runs.
    return f"macosx-{platform.machine()}" if sys.platform == "darwin" else sysconfig.get_platform()


def require_support(system: str, python: tuple[int, int]) -> None:
    if system not in NEWEST_PYTHON:
        raise StartError(
            f"This Python is for {system}, which is not supported. Use a 64-bit Python for "
            "Linux or macOS, or the x64 one for Windows (also on Arm)."
        )
    newest = NEWEST_PYTHON[system]
    if not OLDEST_PYTHON <= python <= newest:
        found, first, last = (
            f"{major}.{minor}" for major, minor in (python, OLDEST_PYTHON, newest)
        )
        raise StartError(f"This is Python {found}. On {system}, use Python {first} to {last}.")


def program(name: str) -> Path:
    return VENV / "Scripts" / f"{name}.exe" if WINDOWS else VENV / "bin" / name


def install(*, dev: bool = False) -> None:
    """Brings `.venv` up to date. With `dev`, it gets the development tools too."""
    # The installation points at this folder, so a folder that has moved needs a new one.
    inputs = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    digest = hashlib.sha256(b"\0".join([bytes(ROOT), *inputs])).hexdigest()
    stamp = VENV / "installed"
    has_python = program("python").exists()
    installed = stamp.read_text() if has_python and stamp.exists() else ""
    if installed == f"{digest} dev" or (installed == digest and not dev):
        return

    if not (has_python and program("pip").exists()):
        require_support(this_platform(), sys.version_info[:2])
        clear = [] if has_python else ["--clear"]
        if subprocess.call([sys.executable, "-m", "venv", *clear, str(VENV)]):
            raise StartError(f"Python could not create {VENV}. The reason is above.")

    print(f"Installing into {VENV}. This can take a few minutes.", file=sys.stderr)
    pip = [str(program("python")), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    wanted = ["--constraint", "constraints.txt", "--editable", ".[dev]" if dev else "."]
    if subprocess.call([*pip, *wanted], cwd=ROOT):
        raise StartError(
            f"The installation failed, and pip's reason is above. Check the connection, or delete "
            f"{VENV}, and try again."
        )
    # On Windows, Python 3.11 misreads this link if a folder's name is not all ASCII.
    for link in VENV.glob("Lib/site-packages/*citweb.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent))
    stamp.write_text(f"{digest} dev" if dev else digest)


def start() -> int:
    install()
    command = [str(program("citweb")), *sys.argv[1:]]
    if not WINDOWS:
        os.execv(command[0], command)
    # Windows cannot replace a process. Ctrl-C reaches the server too, so wait until it has stopped.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def run(main: Callable[[], int]) -> NoReturn:
    """Exits with the status of `main`, and with no traceback for what is not our fault."""
    try:
        sys.exit(main())
    except (StartError, OSError) as error:
        print(f"citweb cannot start: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    run(start)
