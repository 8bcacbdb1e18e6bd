"""Packs a match for this user's own workers. It goes by value, so a game or player written in a notebook arrives."""

import io
import sys
from functools import lru_cache
from typing import Any

import cloudpickle
import msgspec

from ..engine.errors import Error
from .matches import Match


def _empty_struct(name: str, fields: list[Any], bases: tuple[type, ...], settings: dict[str, Any]) -> type:
    return msgspec.defstruct(name, fields, bases=bases, **settings)


def _fill(kind: type, members: dict[str, Any]) -> None:
    for name, member in members.items():
        setattr(kind, name, member)


class _Packer(cloudpickle.Pickler):
    def reducer_override(self, kind: Any) -> Any:
        """By itself, cloudpickle drops the fields of a Struct that no module holds."""
        is_struct = isinstance(kind, type) and issubclass(kind, msgspec.Struct)
        if not is_struct or (
            kind.__module__ != "__main__" and getattr(sys.modules.get(kind.__module__), kind.__name__, None) is kind
        ):
            return super().reducer_override(kind)
        fields = [(each.name, Any, *_default(each)) for each in msgspec.structs.fields(kind)]
        settings = {name: getattr(kind.__struct_config__, name) for name in ("frozen", "eq", "order", "tag")}
        own = {"__slots__", "__annotations__", "__match_args__", *kind.__struct_fields__}
        members = {name: each for name, each in vars(kind).items() if name not in own and "_struct_" not in name}
        return _empty_struct, (kind.__name__, fields, kind.__bases__, settings), members, None, None, _fill


def _default(field: msgspec.structs.FieldInfo) -> list[Any]:
    if field.default_factory is not msgspec.NODEFAULT:
        return [field.default_factory()]
    return [] if field.required else [field.default]


def packed(match: Match) -> bytes:
    try:
        _Packer(file := io.BytesIO()).dump(match)
        unpacked(file.getvalue())
    except Exception as error:
        raise Error(f"This game or player cannot be sent to workers ({error}). Use workers=1.") from None
    return file.getvalue()


@lru_cache(maxsize=8)
def unpacked(parcel: bytes) -> Match:
    match: Match = cloudpickle.loads(parcel)
    return match
