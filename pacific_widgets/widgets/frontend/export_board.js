// An exported lesson's board: the live table's own, with every picture and beat worked out beforehand.

/** @import {Motion, Picture, Point, Spot} from "./board/types.js" */
/** @import {News} from "./playback.js" */
/** @import {Repeats} from "./presses.js" */
import {Board, briskly} from "./board/board.js"
import {Pointer} from "./board/pointer.js"
import {Playback} from "./playback.js"
import {Tips} from "./tips.js"

const PICKED = "#19d3f5"

export class ExportedBoard {
  /** @type {Record<string, any>} */
  parts = {}
  /** The learner's picks. @type {import("./board/types.js").Shape[]} */
  picked = []
  foresight = {wantFirst() {}}

  /** @param {HTMLElement} table @param {Repeats} repeats @param {(point: Point) => void} clicked */
  constructor(table, repeats, clicked) {
    this.table = Object.assign(table, {table: this})
    this.repeats = repeats
    this.clicked = clicked
    this.tips = new Tips(table)
    this.board = new Board(/** @type {HTMLElement} */ (table.querySelector(".board")))
    this.playback = new Playback(this.board, this)
    this.pointer = new Pointer(this.board, this)
  }

  get offered() {
    return /** @type {{spots: Spot[], places: Spot[]}} */ (this.parts)
  }

  /** @param {Record<string, any>} parts @param {News | null} news */
  show(parts, news) {
    const before = this.parts
    this.parts = parts
    this.picked = []
    this.playback.stop()
    if (news) this.playback.take(news, before)
    this.paint()
  }

  /** @param {Point[][]} outlines */
  ring(outlines) {
    this.picked = outlines.map((outline) => [outline.flat(), PICKED, 3, false, PICKED, 0.25])
    this.paint()
  }

  /** @param {Motion} motion */
  paint(motion = briskly()) {
    const shown = {...this.parts, ...this.playback.parts}
    for (const region of this.table.querySelectorAll("[data-part]")) region.innerHTML = shown[region.getAttribute("data-part") ?? ""] ?? ""
    if (this.picked.length) shown.pieces = [...shown.pieces, ...this.picked]
    this.board.show(/** @type {Picture} */ (shown), motion)
  }

  /** @param {Record<string, unknown>} request */
  send({do: name, x, y}) {
    this.playback.skip()
    if (name === "click") this.clicked([Number(x), Number(y)])
  }

  /** @param {string} html @param {Point} [point] */
  showBoardTip(html, point) {
    if (!html || !point) return this.tips.hide()
    const {clientX: x, clientY: y} = this.board.camera.pixelAt(point)
    this.tips.show(html, () => ({beside: {left: x + 16, top: y - 16, right: x, bottom: y + 16}, side: "below"}))
  }
}
