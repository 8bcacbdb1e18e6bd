"""Launch links, made from a repository's own remote."""

import re
from ipaddress import ip_address
from urllib.parse import quote, unquote

from ..engine.errors import Error
from .git import output_of

BINDER = "https://mybinder.org"
BADGE = f"{BINDER}/badge_logo.svg"
# A user name or token before the host is dropped, so that it is never published.
_URL = re.compile(
    r"(?:(?P<scheme>https?|ssh|git\+ssh|git)://)?(?:[^/]*@)?(?P<host>\w[\w.-]*)(?P<port>:\d+)?/(?P<path>[^?#\s]+)\S*",
    re.IGNORECASE,
)
_SCP = re.compile(r"(?:[^/]*@)?(?P<host>\w[\w.-]+):/?(?P<path>[\w~][^\s:@]*)")
_GITHUB, _GITLAB, _GIST = "github.com", "gitlab.com", "gist.github.com"
_KNOWN_HOSTS = {
    **dict.fromkeys((_GITHUB, "www.github.com", "ssh.github.com"), _GITHUB),
    **dict.fromkeys((_GITLAB, "www.gitlab.com", "altssh.gitlab.com"), _GITLAB),
    _GIST: _GIST,
}
# What a browser's address has after the repository: on GitLab, and on GitHub, Gitea and Bitbucket.
_GITLAB_PAGE = re.compile(r"(?P<repository>.+?)/-(?:/(?:tree|blob)/(?P<place>.+)|/.*)?")
_PAGE = re.compile(r"(?P<repository>[^/]+/[^/]+)/(?:tree|blob|src/branch|src)/(?P<place>.+)")
_ADVICE = "Give the repository's public address with --remote, as https://HOST/NAME/REPOSITORY."


def _is_public(host: str) -> bool:
    try:
        return ip_address(host).is_global
    except ValueError:
        name, _, ending = host.rpartition(".")
        return bool(name) and ending.isalpha() and ending not in ("local", "localhost", "lan", "home", "internal")


def _behind_alias(host: str) -> str:
    """The host that the user's SSH settings give for a name. `ssh -G` prints them, and connects to nothing."""
    if host in _KNOWN_HOSTS:
        return host
    found = re.search(r"^hostname (\S+)", output_of(["ssh", "-G", host]) or "", re.MULTILINE)
    real = found[1].lower() if found else host
    # A forge may take SSH at another address than its pages, so a public name is kept.
    return real if real in _KNOWN_HOSTS or not _is_public(host) else host


def _branch_in(place: str, branch: str) -> str:
    """A page's address runs the branch and the folder together, and either may have slashes."""
    if f"{place}/".startswith(f"{branch}/"):
        return branch
    first, slash, _ = place.partition("/")
    if slash and first not in ("main", "master"):
        raise Error(f"That address does not show where the name of its branch ends. {_ADVICE}")
    return first


def launch_address(remote: str, branch: str) -> str:
    """`remote` is an address to clone from, or that of one of the repository's pages, whose branch is then used."""
    remote = remote.strip()
    if found := _SCP.fullmatch(remote):
        scheme, port = "ssh", ""
    elif found := _URL.fullmatch(remote):
        scheme, port = (found["scheme"] or "https").lower(), found["port"] or ""
    else:
        raise Error(f"Binder needs a public remote. {_ADVICE}")
    host, path = found["host"], unquote(found["path"]).strip("/")
    host = (_behind_alias(host) if scheme.endswith("ssh") else host).lower()
    host = _KNOWN_HOSTS.get(host, host)
    if host == _GIST:
        raise Error("A gist cannot hold the folder binder/, which Binder needs. Use an ordinary repository.")
    if not _is_public(host):
        raise Error(f"Binder needs a public remote, and cannot reach {host}. {_ADVICE}")
    if not scheme.startswith("http"):
        scheme, port = "https", ""
    elif not path.endswith(".git") and (page := _GITLAB_PAGE.fullmatch(path) or _PAGE.fullmatch(path)):
        path = page["repository"]
        if page["place"]:
            branch = _branch_in(page["place"], branch)
    if host in (_GITHUB, _GITLAB) and "/" not in path:
        raise Error(f"That address names no repository. {_ADVICE}")
    if host == _GITHUB:
        repository = "gh/" + quote("/".join(path.split("/")[:2]).removesuffix(".git"))
    elif host == _GITLAB:
        repository = "gl/" + quote(path.removesuffix(".git"), safe="")
    else:
        repository = "git/" + quote(f"{scheme}://{host}{port}/{path}", safe="")
    return f"{BINDER}/v2/{repository}/{quote(branch, safe='')}"


def link_to(address: str, notebook: str) -> str:
    return f"{address}?urlpath={quote(f'lab/tree/{quote(notebook)}', safe='')}"
