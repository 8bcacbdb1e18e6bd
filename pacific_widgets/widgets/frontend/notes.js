// The note on a position. While it is being written it stays in its box, and so with its position, whatever is played meanwhile.

/** @import {Regions} from "./regions.js" */

const NOTE_MS = 300

export class Notes {
  /** @type {HTMLTextAreaElement | null} */
  writing = null
  timer = 0

  /** @param {Regions} table */
  constructor(table) {
    this.table = table
    this.region = table.find("[data-part=note]")
    this.region.addEventListener("input", ({target}) => this.write(/** @type {HTMLTextAreaElement} */ (target)))
    this.region.addEventListener("change", () => this.stop())
    this.region.addEventListener("focusout", () => this.leave())
  }

  /** A box reports its text only when it is left, and a closed tab is never left. @param {HTMLTextAreaElement} box */
  write(box) {
    this.writing = box
    this.timer ||= window.setTimeout(() => {
      this.stop()
      this.table.link.send({do: "note", value: box.value, about: box.dataset.about})
    }, NOTE_MS)
  }

  stop() {
    clearTimeout(this.timer)
    this.timer = 0
  }

  async leave() {
    const {table} = this
    await table.settled()
    if (!this.writing || this.region.contains(table.morph.focused)) return
    this.writing = null
    delete table.painted.note
    table.paintRegions()
  }

  /** Says so if play has moved on. */
  refresh() {
    this.writing?.classList.toggle("earlier", !this.table.parts.note.includes(`data-about="${this.writing.dataset.about}"`))
  }
}
