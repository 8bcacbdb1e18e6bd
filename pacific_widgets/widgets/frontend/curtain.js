// The curtain between two players with secrets at one screen. The kernel sends nothing of the last player's, and this clears the rest.

/** @import {Table} from "./table.js" */
import {CUT} from "./board/board.js"

export class Curtain {
  pressedY = 0

  /** @param {Table} table */
  constructor(table) {
    this.table = table
    table.on("pointerdown", ({clientY}) => (this.pressedY = clientY))
  }

  /** The table is hidden at once, since the kernel may be busy. */
  veil() {
    this.table.root.classList.add("veiling")
    this.table.send({do: "veil"})
  }

  /** Before it falls or lifts. Any other place for the focus would let one more Enter lift it, or give the next player's order. */
  willMove() {
    const {root, hold} = this.table
    hold.end()
    if (root.matches(":focus-within")) root.focus({preventScroll: true})
  }

  moved() {
    const {root, board, parts} = this.table, drawn = Boolean(parts.curtain)
    root.classList.toggle("curtained", drawn)
    board.element.tabIndex = drawn ? -1 : 0
    if (!drawn) return
    this.forgetPlayer()
    // The button keeps clear of the last press, so no repeat of that press can reach it, however late.
    const {top, bottom} = board.element.getBoundingClientRect()
    this.table.find(".curtain").classList.toggle("high", this.pressedY > (top + bottom) / 2 && this.pressedY < bottom)
  }

  forgetPlayer() {
    const {table} = this, typed = /** @type {HTMLInputElement} */ (table.find(".typed input"))
    table.foresight.forget()
    table.playback.forget()
    table.notes.writing = null
    for (const region of table.regions) region.replaceChildren()
    table.painted = {}
    table.paintRegions()
    typed.form?.reset()
    typed.replaceWith(typed.cloneNode()) // Or Ctrl+Z would bring the text back.
    table.pointer.leave()
    table.board.show(table.shown, CUT)
    table.board.finishMoving()
    table.tips.forget()
    table.layout.reset()
  }
}
