"""In every scenario, on a phone, a laptop and a large screen: no text is too small, covered or cut off."""

import pytest

import pacific_widgets as pw
from pacific_widgets.games import definition

from .served import opened

pytestmark = [pytest.mark.browser, pytest.mark.slow]
GAMES = ["truk_raid", "carrier_strike", "heroes", "fog_of_war", "empire_of_the_sun"]
SCREENS = [(390, 800), (1366, 768), (1920, 1080)]
# A label's ink is about 0.7 of its size high, and lies on its baseline.
FAULTS = """root => {
    const faults = [], inks = [], board = root.querySelector(".board").getBoundingClientRect()
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT)
    while (walker.nextNode()) {
        const element = walker.currentNode.parentElement, text = walker.currentNode.data.trim().slice(0, 30)
        if (!text || !element.checkVisibility() || element.closest("title, option, textarea")) continue
        const matrix = element.getScreenCTM?.()
        const size = parseFloat(getComputedStyle(element).fontSize) * (matrix ? Math.hypot(matrix.a, matrix.b) : 1)
        if (size < 10.95) faults.push(`"${text}" is ${size.toFixed(1)} px`)
        const {left, right} = element.getBoundingClientRect()
        if (!element.closest(".layers")) continue
        const baseline = new DOMPoint(0, element.y.baseVal[0].value).matrixTransform(matrix).y
        const ink = {text, left: left + 1, right: right - 1, top: baseline - 0.7 * size, bottom: baseline}
        if (ink.left < board.left || ink.right > board.right || ink.top < board.top || ink.bottom > board.bottom) {
            faults.push(`"${text}" is cut by the board's edge`)
        }
        for (const other of inks) {
            if (ink.left < other.right && other.left < ink.right && ink.top < other.bottom && other.top < ink.bottom) {
                faults.push(`"${text}" covers "${other.text}"`)
            }
        }
        inks.push(ink)
    }
    for (const element of root.querySelectorAll(":not(svg, svg *, .board, .stage *, input, select, textarea)")) {
        const hides = ["hidden", "clip"].includes(getComputedStyle(element).overflowX)
        const cut = element.scrollWidth > element.clientWidth + 1 || element.scrollHeight > element.clientHeight + 2
        if (hides && cut && element.textContent.trim()) faults.push(`"${element.textContent.slice(0, 30)}" is clipped`)
    }
    if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways")
    return {faults, labels: inks.length}
}"""


@pytest.mark.parametrize(("name", "scenario"), [(name, each) for name in GAMES for each in definition(name).scenarios])
def test_all_text_can_be_read(browser, name, scenario):
    game = pw.new_game(name, scenario=scenario, seed=1, opponent="japan")
    for _ in range(4):
        if game.to_act:
            game.act(game.suggest())
    faults, labels = [], 0
    with opened(browser, game, reduced_motion="reduce") as table:
        # Only the layout is measured, and painting the map nine times would be most of the work.
        table.root.evaluate("root => { root.style.opacity = 0; root.table.board.ground.show([]) }")
        for piece in [spot["piece"] for spot in table.spots() if spot["piece"]][:1]:
            table.root.evaluate("(root, piece) => root.table.send({do: 'select', piece})", piece)
        table.settle()
        for width, height in SCREENS:
            table.page.set_viewport_size({"width": width, "height": height})
            for move in ("open()", "camera.showAll()", "camera.zoomBy(2.5)"):
                table.root.evaluate(f"root => root.table.board.{move}")
                table.page.wait_for_timeout(130)
                found = table.root.evaluate(FAULTS)
                faults += [f"{width} px, {move}: {fault}" for fault in found["faults"]]
                labels += found["labels"]
    assert faults == []
    assert labels > 9
