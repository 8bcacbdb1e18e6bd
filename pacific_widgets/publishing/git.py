"""What git knows about a folder."""

import subprocess
from pathlib import Path


def output_of(command: list[str], folder: Path | None = None) -> str | None:
    """None if it fails or is not installed. Git and ssh write UTF-8, whatever the code page of Windows is."""
    try:
        run = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    return run.stdout.decode(errors="surrogateescape").rstrip("\r\n")


def git(folder: Path, *arguments: str) -> str | None:
    return output_of(["git", *arguments], folder)


def is_repository(folder: Path) -> bool:
    """Whether it has one of its own. In any other folder, git answers for the repository around it."""
    return (folder / ".git").exists()


def remote_of(folder: Path) -> str | None:
    names = (git(folder, "remote") or "").split()
    return git(folder, "remote", "get-url", "--", "origin" if "origin" in names else names[0]) if names else None


def files_to_commit(folder: Path) -> list[Path] | None:
    """Those that `git add .` would leave in the repository. None if there is none, or no git."""
    if not is_repository(folder):
        return None
    names = git(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    return None if names is None else [folder / name for name in names.split("\0") if name]
