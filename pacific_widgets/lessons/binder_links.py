"""Launch links, made from a repository's own remote."""

import re
import subprocess
from pathlib import Path
from urllib.parse import quote

from ..engine.errors import Error

BINDER = "https://mybinder.org"
BADGE = f"{BINDER}/badge_logo.svg"
# A user name or token before the host is dropped, so that it is never published.
_REMOTE = re.compile(
    r"(?:(?P<scheme>https?|ssh|git)://)?(?:[^/]*@)?(?P<host>[\w-]+(?:\.[\w-]+)+)(?P<port>:\d+(?=/))?[:/]"
    r"(?P<path>[\w.~-]+(?:/[\w.~-]+)*)/?"
)


def git(folder: Path, *arguments: str) -> str | None:
    """What it prints; None if it fails or is not installed."""
    try:
        run = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, text=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    return run.stdout.strip()


def remote_of(folder: Path) -> str | None:
    names = (git(folder, "remote") or "").split()
    return git(folder, "remote", "get-url", "--", "origin" if "origin" in names else names[0]) if names else None


def launch_address(remote: str, branch: str) -> str:
    if not (found := _REMOTE.fullmatch(remote.strip())):
        raise Error(
            "Binder needs a public remote, written as https://HOST/NAME/REPOSITORY or git@HOST:NAME/REPOSITORY."
        )
    host, path = found["host"].lower(), found["path"].removesuffix(".git")
    if host == "github.com":
        repository = f"gh/{path}"
    elif host == "gitlab.com":
        repository = f"gl/{quote(path, safe='')}"
    else:
        port = found["port"] if found["port"] and found["scheme"] == "https" else ""
        repository = "git/" + quote(f"https://{host}{port}/{path}.git", safe="")
    return f"{BINDER}/v2/{repository}/{quote(branch, safe='')}"


def link_to(address: str, notebook: str) -> str:
    return f"{address}?urlpath={quote(f'lab/tree/{quote(notebook)}', safe='')}"
