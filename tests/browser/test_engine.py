"""The library in a browser's worker, served under a sub-path by a host that compresses nothing."""

import json
from base64 import b64encode
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

import pacific_widgets as pw
from pacific_widgets.publishing.site.engine import write_engine
from pacific_widgets.table.frontend import bundle

from . import engine_tour
from .site import hosted, visitor

pytestmark = pytest.mark.browser

# Nothing is fetched ahead of time, so that what is asked for is what was needed.
WORKER = """
const usualTimeout = setTimeout
globalThis.setTimeout = (work, ms) => ms < PREFETCH_DELAY_MS && usualTimeout(work, ms)
let engine
onmessage = ({data}) => {
  engine ??= startEngine(new URL(FOLDER, location).href, null, () => {})
  const answer = engine.then((pyodide) => pyodide.runPython(data))
  answer.then(postMessage, (error) => postMessage(`Failed: ${error.message}`))
}
"""
ASK = """code => new Promise((resolve) => {
    window.worker ??= new Worker("worker.js", {type: "module"})
    worker.onmessage = ({data}) => resolve(data)
    worker.postMessage(code)
})"""
NOT_FETCHED = "The game could not be downloaded. Check your connection, and try again."
PAGES_SHARE = 500_000


@pytest.fixture
def host(tmp_path):
    (out := tmp_path / "out").mkdir()
    folder = write_engine(out, print)
    (out / "index.html").write_text('<link rel="icon" href="data:,">')
    (out / "worker.js").write_text(f"const FOLDER = {folder!r}\n{bundle('site/engine.js')}{WORKER}", encoding="utf-8")
    with hosted(out) as server:
        server.engine = out / folder
        yield server


def lesson_with_a_picture(path):
    Image.new("RGB", (8, 8), "red").save(picture := BytesIO(), "PNG")
    pw.new_lesson("truk_raid").save(path)
    return f'{path.read_text()}\n[pictures]\nred = "{b64encode(picture.getvalue()).decode()}"\n'


def test_the_browser_needs_little_and_gives_the_same_games(browser, host, tmp_path):
    with visitor(browser, host.address) as page:
        page.goto(host.address)

        def run(code):
            answer = page.evaluate(ASK, code)
            assert not str(answer).startswith("Failed"), answer
            return answer

        def fetched():
            names = [path.rpartition("/")[2] for path in host.asked if "/engine/" in path]
            host.asked.clear()
            return {name: (host.engine / name).stat().st_size for name in names}

        run(Path(engine_tour.__file__).read_text() + "import pacific_widgets.publishing.site.host")
        shared, later = fetched(), json.loads((host.engine / "parts.json").read_text())["later"]
        for name in pw.available_games()[:5]:
            run(f"first_task({name!r})")
            own, imported = fetched(), run("import sys; ' '.join(sys.modules)").split()
            unlisted = [module for module in imported if later.get(module) == "more_python"]
            assert "more_python.bin" not in shared | own, f"standard_modules.txt lacks {unlisted}."
            assert list(own) == [f"{name}.bin"]
            assert sum(shared.values()) + sum(own.values()) + PAGES_SHARE < 9_000_000

        (tomlkit := host.engine / "tomlkit.bin").rename(aside := tmp_path / "aside")
        assert page.evaluate(ASK, "import tomlkit").strip().endswith(f"Error: {NOT_FETCHED}")
        aside.rename(tomlkit)

        assert json.loads(run("import json; json.dumps(results('/tmp'))")) == engine_tour.results(tmp_path)
        assert "numpy.bin" in fetched()

        text = lesson_with_a_picture(tmp_path / "lesson.toml")
        run(f"open('a.toml', 'wb').write({text.encode('utf-16')!r}); pw.load_lesson('a.toml').save('b.toml')")
        assert run("list(pw.load_lesson('b.toml').compiled.data.pictures)[0]") == "red"
        assert run("len(pw.puzzles('truk_raid').lessons)") == len(pw.puzzles("truk_raid").lessons)


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[:1000])])
def test_a_failed_download_is_said_plainly(browser, host, damage):
    damage(host.engine / "pyodide.asm.wasm.bin")
    with visitor(browser, host.address) as page:
        page.goto(host.address)
        assert page.evaluate(ASK, "1") == f"Failed: {NOT_FETCHED}"
