"""Where phones can find this machine. Nothing is contacted to find out."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address, ip_address

import psutil

EVERY_ADDRESS = ("", "0.0.0.0", "::")
# Virtual machines, containers and VPNs have networks that no phone in the room is on.
_VIRTUAL = re.compile(r"docker|br-|veth|virbr|vmnet|vmware|vbox|virtualbox|lx[cd]|u?tun|tap|wg|tailscale|zt|ppp", re.I)
_WIRELESS = re.compile(r"wl|wi-?fi", re.I)


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host.lower() == "localhost"


def local_addresses() -> list[str]:
    """This machine's, the likeliest to be the room's network first."""
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name, IPv4Address(each.address))
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in running and each.family == socket.AF_INET
    ]
    found.sort(key=lambda each: _doubts(*each))
    return [str(address) for _, address in found if not (address.is_loopback or address.is_link_local)]


def _doubts(name: str, address: IPv4Address) -> tuple[bool, ...]:
    is_like_a_home = str(address).startswith("192.168.")
    return bool(_VIRTUAL.match(name)), not address.is_private, not _WIRELESS.match(name), not is_like_a_home


def link_to(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"
