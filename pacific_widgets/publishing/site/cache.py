"""The user's cache of what a site's engine is made from. Any of it may be deleted at any time."""

import os
from pathlib import Path

from platformdirs import user_cache_path

from ...engine.errors import FileError


def cache_folder(name: str) -> Path:
    root = os.environ.get("PACIFIC_WIDGETS_CACHE") or user_cache_path("pacific-widgets", appauthor=False)
    folder = Path(root, name).expanduser().absolute()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(
            f"Cannot make {folder}: {error.strerror}. Set PACIFIC_WIDGETS_CACHE to a folder that you can write in."
        ) from None
    return folder
