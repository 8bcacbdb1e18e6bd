"""What a published page needs in order to hold a script, or data for one."""

from base64 import b64encode
from hashlib import sha256

import msgspec


def script_data(value: object) -> str:
    """JSON with no "<" in it, so that nothing in it can close its element."""
    return msgspec.json.encode(value).decode().replace("<", "\\u003c")


def script_digest(script: str) -> str:
    """By which a Content-Security-Policy lets this script run."""
    return b64encode(sha256(script.encode()).digest()).decode()
