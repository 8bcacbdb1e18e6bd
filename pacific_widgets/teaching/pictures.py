"""Pictures, which are kept inside a lesson's file as base64 and shown by `![description](name)` in its Markdown."""

import re
import sys
from base64 import b64decode, b64encode
from collections.abc import Container
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from ..engine.errors import Error, FileError

if TYPE_CHECKING:
    from PIL.Image import Image

LARGEST_UPLOAD = 30_000_000
MOST_PICTURES = 100
NAME = r"[a-z0-9_]{1,40}"
_FORMATS = ("PNG", "JPEG")
_USUAL_ROOM = 120_000  # Characters, so that a lesson holds seven or more.
_SIDES = (1200, 900, 700, 500, 360)
_MOST_PIXELS = 60_000_000
_MOST_PIXELS_KEPT = 16_000_000
_JPEG_QUALITY = 80


def _opened(data: bytes, name: str, most_pixels: int) -> "Image":
    """Only its heading has been read."""
    from PIL import Image  # Only lessons with pictures pay for the import.

    too_large = FileError(f"{name} has more than the limit of {most_pixels // 10**6} million pixels.")
    try:
        image = Image.open(BytesIO(data), formats=_FORMATS)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_large from None
    except (OSError, ValueError):
        raise FileError(f"{name} is not a PNG or JPEG picture.") from None
    if image.width * image.height > most_pixels:
        raise too_large
    return image


def read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_UPLOAD + 1)
    except OSError as error:
        raise FileError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > LARGEST_UPLOAD:
        raise FileError(f"{path.name} is larger than the limit of {LARGEST_UPLOAD / 1e6:g} MB.")
    return data


def checked(name: str, encoded: str) -> str:
    """One from a file, which may be anybody's. It comes back as nothing but base64."""
    try:
        data = b64decode("".join(encoded.split()), validate=True)
    except ValueError:
        raise FileError(f"The picture {name!r} is not base64. Add pictures in the editor.") from None
    if sys.platform != "emscripten":  # A browser has no Pillow. A site's pictures are checked when it is built.
        _opened(data, f"The picture {name!r}", _MOST_PIXELS_KEPT)
    return b64encode(data).decode()


def shrunk(data: bytes, name: str, room: int) -> str:
    """As base64 that fits in `room`. It is drawn afresh, which drops whatever a camera wrote, such as where it was."""
    from PIL import Image, ImageOps

    image = _opened(data, name, _MOST_PIXELS)
    try:
        image.thumbnail((_SIDES[0], _SIDES[0]))
        upright = ImageOps.exif_transpose(image)
        if upright.mode.startswith("I"):  # Greys of 16 bits would be clipped to white.
            upright = upright.point(lambda grey: grey / 256)
        upright = upright.convert("RGBA")
    except (OSError, ValueError, SyntaxError):
        raise FileError(f"{name} is damaged or cut short.") from None
    flat = Image.new("RGB", upright.size, "white")
    flat.paste(upright, mask=upright)
    for side in _SIDES:
        flat.thumbnail((side, side))
        for kind in _FORMATS if image.format == "PNG" else ("JPEG",):  # A diagram stays crisp if it can.
            file = BytesIO()
            flat.save(file, kind, quality=_JPEG_QUALITY)
            if len(encoded := b64encode(file.getvalue())) <= min(room, _USUAL_ROOM):
                return encoded.decode()
    raise Error(f"There is no room for {name} in this lesson's file. Remove a picture, or put it in another lesson.")


def free_name(file: str, taken: Container[str], otherwise: str) -> str:
    stem = re.sub(r"[^a-z0-9]+", "_", Path(file).stem.lower()).strip("_")[:30] or otherwise
    name, count = stem, 1
    while name in taken:
        count += 1
        name = f"{stem}_{count}"
    return name


def mention(name: str, description: str) -> str:
    if not (words := " ".join(description.split())):
        raise Error("Say what the picture shows first, for those who cannot see it.")
    plain = re.sub(r"[][\\`*_<&]", r"\\\g<0>", words)
    return f"![{plain}]({name})"


def without_mentions(markdown: str, name: str) -> str:
    return re.sub(rf"\n{{0,2}}!\[(?:\\.|[^]\\]){{0,2000}}\]\({re.escape(name)}\)", "", markdown)


def address(encoded: str) -> str:
    return f"data:image/{'jpeg' if encoded.startswith('/9j/') else 'png'};base64,{encoded}"
