"""Fetching and keeping the browser's runtime. Registries here are folders, and a small file stands in for Pyodide."""

import gzip
import json
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from zipfile import ZipFile

import pytest

import pacific_widgets as pw
from pacific_widgets.publishing.site import engine, runtime
from pacific_widgets.publishing.site.parts import Part
from pacific_widgets.publishing.site.runtime import Pin, fetch_runtime


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PACIFIC_WIDGETS_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def tarball(tmp_path, monkeypatch, cache):
    (path := tmp_path / "npm/pyodide/-/pyodide-1.0.tgz").parent.mkdir(parents=True)
    path.write_bytes(b"the whole of it")
    monkeypatch.setenv("npm_config_registry", (tmp_path / "npm").as_uri() + "/")
    monkeypatch.setattr(runtime, "PYODIDE", Pin("pyodide", "1.0", sha256(path.read_bytes()).hexdigest()))
    monkeypatch.setattr(runtime, "WHEELS", {})
    return path


def test_it_is_fetched_once_and_again_if_the_cache_is_damaged(tarball):
    fetch_runtime((said := []).append)
    fetch_runtime(said.append)
    assert len(said) == 1
    runtime.PYODIDE.path.write_bytes(b"the")
    fetch_runtime(said.append)
    assert runtime.PYODIDE.path.read_bytes() == b"the whole of it"
    tarball.unlink()
    fetch_runtime(said.append)
    assert len(said) == 2


def test_a_download_that_is_cut_short_is_not_kept(tarball, cache):
    tarball.write_bytes(b"the whole")
    with pytest.raises(pw.Error, match="what arrived was damaged"):
        fetch_runtime(print)
    assert list((cache / "runtime").iterdir()) == []


def test_with_no_registry_and_no_cache_it_says_what_to_do(tarball, cache):
    tarball.unlink()
    with pytest.raises(pw.Error, match=r"Cannot fetch Pyodide.*connect and try again") as raised:
        engine.write_engine(cache / "out", print)
    assert str(cache / "runtime") in str(raised.value)


def test_pip_fetches_a_wheel_for_the_browser_only_if_its_hash_is_right(tarball, tmp_path, monkeypatch):
    with ZipFile(path := tmp_path / "tiny-1.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl", "w") as wheel:
        wheel.writestr("tiny-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 1.0\n")
        wheel.writestr("tiny-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\n")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", tmp_path.as_uri())
    runtime.WHEELS["tiny"] = wrong = Pin("tiny", "1.0", "0" * 64)
    with pytest.raises(pw.Error, match="DO NOT MATCH THE HASHES"):
        fetch_runtime(print)
    assert not wrong.path.exists()
    runtime.WHEELS["tiny"] = right = Pin("tiny", "1.0", sha256(path.read_bytes()).hexdigest())
    fetch_runtime(print)
    assert right.path.read_bytes() == path.read_bytes()


def test_parts_are_packed_once_as_sources_without_node_and_named_by_content(tarball, cache, tmp_path, monkeypatch):
    reads, source = [], b"x = 1"

    def read():
        reads.append(source)
        return {"a.py": source}

    def write(name):
        return engine.write_engine(tmp_path / name, said.append)

    said = []
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(engine, "licences", lambda: "")
    monkeypatch.setattr(engine, "parts", lambda: [Part("core", source.decode(), read)])
    with ThreadPoolExecutor() as builders:
        (address,) = set(builders.map(write, "abc"))
    assert reads == [b"x = 1"] and "Node.js" in said[-1]
    for kept in (cache / "parts").glob("core-*"):
        kept.write_bytes(b"damaged")
    assert write("d") == address
    lengths, text = gzip.decompress((tmp_path / "d" / address / "core.bin").read_bytes()).split(b"\n")
    assert (json.loads(lengths), text) == ({"a.py": 5}, b"x = 1")
    source = b"x = 2"
    assert write("e") != address
