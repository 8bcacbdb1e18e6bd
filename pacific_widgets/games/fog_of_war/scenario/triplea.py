"""Reads an owner's copy of TripleA's Pacific 1940 map: its game XML, its folder or its zip."""

import re
import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path, PurePosixPath
from xml.etree.ElementTree import Element, ParseError

import msgspec
from defusedxml import DefusedXmlException, ElementTree

from ....engine.errors import FileError, brief
from ....engine.geometry import Point, centre, simplified
from ....engine.wording import folded
from ....files.messages import plain
from ....files.text import decode, read_text
from ..rules.board import Objective, Space
from ..rules.figures import FIGURES
from ..rules.units import ANZAC, CHINA, CLOSED, DUTCH, FRANCE, JAPAN, KINDS, NEUTRAL, POWERS, UK, USA, written
from .schema import Scenario

LARGEST_PART = 5_000_000
MOST_FILES = 20_000
_WIDTH = 160  # In board units, which sets how large the counters are.
_PLAYERS = {"Japanese": JAPAN, "Americans": USA, "Chinese": CHINA, "British": UK, "ANZAC": ANZAC}
_PLAYERS |= {"French": FRANCE, "Dutch": DUTCH, "Russians": CLOSED}
_UNITS = {kind: kind for kind in KINDS} | {"mech_infantry": "mechanized_infantry", "armour": "tank", "aaGun": "aaa"}
_UNITS |= {"bomber": "strategic_bomber", "airfield": "air_base", "harbour": "naval_base"}
_UNITS |= {"factory_minor": "minor_factory", "factory_major": "major_factory"}
_CITIES = {"japan": "Tokyo", "kiangsu": "Shanghai", "kwangtung": "Hong Kong", "philippines": "Manila"}
_CITIES |= {"india": "Calcutta", "new_south_wales": "Sydney", "hawaiian_islands": "Honolulu"}
_CITIES |= {"western_united_states": "San Francisco"}
_MARKS = {
    "open_to_china": ("burma", "kwangtung"),
    "burma_road": ("india", "burma", "yunnan", "szechwan"),
    "mainland_usa": ("western_united_states", "alaska"),
    "indochina": ("french_indo_china",),
}
_OBJECTIVES = (
    Objective(JAPAN, 5, ("guam", "midway", "wake_island", "gilbert_islands", "solomon_islands")),
    *(Objective(JAPAN, 5, (p,)) for p in ("hawaiian_islands", "india", "new_south_wales", "western_united_states")),
    Objective(JAPAN, 5, ("sumatra", "java", "borneo", "celebes")),
    Objective(USA, 30, ("western_united_states",)),
    Objective(USA, 5, ("aleutian_islands", "hawaiian_islands", "johnston_island", "line_islands")),
    Objective(USA, 5, ("alaska", "mexico")),
    Objective(USA, 5, ("philippines",)),
    Objective(UK, 5, ("kwangtung", "malaya")),
    Objective(ANZAC, 5, (), ("dutch_new_guinea", "new_guinea", "new_britain", "solomon_islands")),
)


def read(path: Path) -> Scenario | None:
    """None for a file that is not TripleA's."""
    if path.suffix.lower() == ".zip":
        texts = _from_zip(path)
    elif path.is_dir() or path.suffix.lower() == ".xml":
        texts = _from_folder(path)
    else:
        return None
    try:
        return msgspec.convert(msgspec.to_builtins(_scenario(*texts)), Scenario)
    except (ValueError, ParseError, DefusedXmlException) as error:
        reason = "XML entities are not supported." if isinstance(error, DefusedXmlException) else plain(error)
        raise FileError(f"{path.name}: {reason}") from None


def _chosen(names: list[str], where: str, text_of: Callable[[str], str], game: str = "") -> tuple[str, str, str]:
    """The game, its polygons and its centres. Of several games, the second edition."""
    games = [game] if game else [name for name in names if name.lower().endswith(".xml")]
    games = [name for name in games if "2nd_edition" in name.lower()] or games
    if len(games) != 1:
        found = ", ".join(PurePosixPath(name).name for name in games[:6]) or "none"
        raise FileError(f"{where} should hold one game XML, and has {found}. Give the path of the XML to play.")
    parts = {PurePosixPath(name).name.lower(): name for name in names}
    if "polygons.txt" not in parts:
        raise FileError(f"{where} has no polygons.txt with it, so the board cannot be drawn.")
    game, polygons = text_of(games[0]), text_of(parts["polygons.txt"])
    return game, polygons, text_of(parts["centers.txt"]) if "centers.txt" in parts else ""


def _from_folder(path: Path) -> tuple[str, str, str]:
    if path.is_dir():
        files = [each for pattern in ("*", "*/*", "*/*/*") for each in islice(path.glob(pattern), MOST_FILES)]
    else:
        read_text(path, LARGEST_PART)
        folder = path.absolute().parent
        files = [*islice(folder.parent.glob("*"), MOST_FILES), *islice(folder.glob("*"), MOST_FILES)]
    names = [each.as_posix() for each in files if not each.name.startswith(".")]
    game = "" if path.is_dir() else path.as_posix()
    return _chosen(names, path.name, lambda name: read_text(Path(name), LARGEST_PART), game)


def _from_zip(path: Path) -> tuple[str, str, str]:
    """Nothing is unpacked to disk."""
    try:
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist()[:MOST_FILES] if not PurePosixPath(name).name.startswith(".")]

            def text_of(name: str) -> str:
                with archive.open(name) as part:
                    return decode(part.read(LARGEST_PART + 1), PurePosixPath(name).name, LARGEST_PART)

            return _chosen(names, path.name, text_of)
    except (OSError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise FileError(f"Cannot read {path.name} as a zip file: {plain(error)}") from None


def _id(name: str) -> str:
    zone = re.fullmatch(r"([0-9]+)_sea_zone", word := re.sub(r"[^a-z0-9_]", "", folded(name)))
    return f"sz{zone[1]}" if zone else word


def _shapes(text: str) -> Iterator[tuple[str, list[list[Point]]]]:
    for line in text.splitlines():
        name, rest = re.split(r"(?=[<(])|$", line, maxsplit=1)
        pairs = (re.findall(r"\(\s*(-?[0-9]{1,6})\s*,\s*(-?[0-9]{1,6})\s*\)", part) for part in rest.split(">"))
        yield _id(name), [[(float(x), float(y)) for x, y in points] for points in pairs if points]


def _supported(kind: str, name: str | None, known: dict[str, str]) -> str:
    if name not in known:
        raise ValueError(f"The {kind} {brief(name)} is not supported. Only the Pacific 1940 games can be played.")
    return known[name]


def _attachments(game: Element, kind: str) -> dict[str, dict[str, str]]:
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for each in (*game.iter("attachment"), *game.iter("attatchment")):
        if each.get("javaClass", "").endswith(f".{kind}Attachment"):
            target = each.get("attachTo") or each.get("attatchTo", "")
            found[target] |= {option.get("name", ""): option.get("value", "") for option in each}
    return found


def _check_rules(game: Element) -> None:
    if game.tag != "game" or game.find("map") is None:
        raise ValueError("This is XML, but not a TripleA game.")
    for player in game.iterfind("playerList/player"):
        _supported("player", player.get("name"), _PLAYERS)
    for unit in game.iterfind("unitList/unit"):
        _supported("unit", unit.get("name"), _UNITS)
    if canals := _attachments(game, "Canal"):
        raise ValueError(f"Canals are not supported, and {brief(next(iter(canals)))} has one.")
    for name, given in _attachments(game, "Unit").items():
        ours = FIGURES.corrected("").unit[_supported("unit", name, _UNITS)]
        for figure, value in (("attack", ours.attack), ("defense", ours.defence), ("movement", ours.move)):
            if given.get(figure, str(value)) != str(value):
                raise ValueError(
                    f"Changed units are not supported: {name}'s {figure} is {brief(given[figure])}, not {value}."
                )


def _spaces(game: Element, polygons: str, centres: str) -> list[Space]:
    outlines, middles = dict(_shapes(polygons)), dict(_shapes(centres))
    scale = _WIDTH / max((x for shapes in outlines.values() for shape in shapes for x, _ in shape), default=1)
    borders, figures = defaultdict[str, dict[str, None]](dict), _attachments(game, "Territory")
    for link in game.iterfind("map/connection"):
        a, b = _id(link.get("t1", "")), _id(link.get("t2", ""))
        borders[a][b] = borders[b][a] = None
    owners = {
        each.get("territory"): _supported("player", each.get("owner"), _PLAYERS) for each in game.iter("territoryOwner")
    }
    spaces = []
    for territory in game.iterfind("map/territory"):
        name, sea = territory.get("name", ""), territory.get("water") == "true"
        place, given = _id(name), figures.get(name, {})
        if not (shapes := [shape for shape in outlines.get(place, ()) if len(shape) > 2]):
            raise ValueError(f"polygons.txt has no outline for {brief(name)}.")
        owner = CLOSED if given.get("isImpassable") == "true" else owners.get(name, NEUTRAL)
        x, y = middles[place][0][0] if middles.get(place) else centre(shapes[0])
        drawn = tuple(
            tuple((round(px * scale, 1), round(py * scale, 1)) for px, py in simplified(s, 0.15 / scale))
            for s in shapes
        )
        common = {"borders": tuple(borders[place]), "at": (round(x * scale, 1), round(y * scale, 1)), "outlines": drawn}
        if sea:  # Japan is named as the owner of the kamikaze zones.
            fields = {"sea": True, "convoy": given.get("blockadeZone") == "true", "kamikaze": owner == JAPAN}
            spaces.append(Space(place, f"SZ {place[2:]}" if place[2:].isdigit() else name, **common, **fields))  # type: ignore[arg-type]
            continue
        land = {
            "owner": owner,
            "value": 0 if owner == CLOSED else int(given.get("production", 0)),
            "city": "" if given.get("victoryCity", "0") in ("0", "false") else _CITIES.get(place, name),
            "capital": "capital" in given and owner not in (CLOSED, CHINA),  # China's is a dummy in the Himalayas.
            "chinese": owner == CHINA or given.get("originalOwner") == "Chinese",
            **{mark: place in places for mark, places in _MARKS.items()},
        }
        spaces.append(Space(place, name, **common, **land))  # type: ignore[arg-type]
    return spaces


def _scenario(xml: str, polygons: str, centres: str) -> Scenario:
    game = ElementTree.fromstring(re.sub(r"^\s*<\?xml[^>]*>", "", xml))
    _check_rules(game)
    spaces = _spaces(game, polygons, centres)
    home = tuple(space.id for space in spaces if space.owner == ANZAC)
    objectives = (*_OBJECTIVES, Objective(ANZAC, 5, home, ("malaya",)))
    needed = {place for each in objectives for place in (*each.own, *each.allied)}
    if missing := sorted(needed - {space.id for space in spaces}):
        raise ValueError(
            f"This map has no {missing[0].replace('_', ' ').title()}. Only the Pacific 1940 map is supported."
        )
    forces: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for each in game.iter("unitPlacement"):
        power = _supported("player", each.get("owner"), _PLAYERS) if each.get("owner") else NEUTRAL
        kind = _supported("unit", each.get("unitType"), _UNITS)
        forces[power][_id(each.get("territory", ""))][kind] += int(each.get("quantity", 1))
    money = {
        power: int(each.get("quantity", 0))
        for each in game.iter("resourceGiven")
        if each.get("resource") == "PUs" and (power := _supported("player", each.get("player"), _PLAYERS)) in POWERS
    }
    pairs = [
        {_PLAYERS.get(r.get(key, "")) for key in ("player1", "player2")}
        for r in game.iter("relationship")
        if r.get("type") == "War"
    ]
    info = game.find("info")
    return Scenario(
        1,
        (info.get("name", "") if info is not None else "")[:80] or "TripleA",
        {power: {place: written(counts) for place, counts in places.items()} for power, places in forces.items()},
        money,
        wars=tuple(power for power in POWERS[1:] if {JAPAN, power} in pairs),
        spaces=tuple(spaces),
        objectives=objectives,
    )
