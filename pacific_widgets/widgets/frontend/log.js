// The log in the page. Each entry points at its place on the board. table/log_markup.py writes the entries.

/** @import {Board} from "./board/board.js" */
/** @import {Layout} from "./frame.js" */

const POINTING_MS = 120 // A pointer that only crosses the log must not move the camera.
const AT_END_PIXELS = 20

export class Log {
  /** @type {Element | null} */
  pointing = null
  timer = 0
  /** The frame in which it will scroll to its end. */
  scrolling = 0

  /** @param {HTMLElement} element @param {{board: Board, layout: Layout, playback: {isPlaying: boolean}}} table */
  constructor(element, table) {
    this.element = element
    this.table = table
    for (const name of ["pointerover", "focusin"]) element.addEventListener(name, ({target}) => this.pointAt(target))
    // A finger leaves as soon as it is lifted, and what it has opened should stay pointed out.
    element.addEventListener("pointerleave", ({pointerType}) => pointerType === "touch" || this.pointAt(null))
    element.addEventListener("focusout", () => this.pointAt(null))
    element.addEventListener("click", ({target}) => {
      const entry = /** @type {Element} */ (target).closest("summary")?.parentElement
      if (entry) requestAnimationFrame(() => this.reveal(entry))
    })
  }

  get length() {
    return this.element.children.length
  }

  /** Whether the reader is at the end, and so should stay there. */
  get isFollowing() {
    if (this.scrolling) return true
    const {scrollHeight, scrollTop, clientHeight} = this.element
    return scrollHeight - scrollTop - clientHeight < AT_END_PIXELS
  }

  /** An entry that has grown comes again, and stays open. @param {number} keep @param {string[]} added */
  extend(keep, added) {
    const {element} = this, wasOpen = keep >= this.length - 2 && element.children[keep]?.querySelector(".event[open]")
    if (keep < this.length) this.pointAt(null)
    while (this.length > keep) element.lastElementChild?.remove()
    element.insertAdjacentHTML("beforeend", added.map((html) => `<div class="unseen">${html}</div>`).join(""))
    if (wasOpen) element.children[keep]?.querySelector(".event")?.setAttribute("open", "")
    this.scrollSoon()
  }

  /** Entries that come after this are kept back while a playback runs. */
  markSeen() {
    for (const entry of this.element.querySelectorAll(".unseen")) entry.classList.remove("unseen")
  }

  /** The log is already at the end of the story, and must not give it away. @param {boolean} isPlaying */
  withhold(isPlaying) {
    if (this.element.classList.contains("withholding") === isPlaying) return
    this.element.classList.toggle("withholding", isPlaying)
    this.scrollSoon()
  }

  /** @param {number} records How many of the last records are news. */
  markLatest(records) {
    const entries = [...this.element.children]
    const recordOf = (/** @type {number} */ index) => Number(entries[index].querySelector("[data-record]")?.getAttribute("data-record") ?? index)
    for (const old of this.element.querySelectorAll(".latest")) old.classList.remove("latest")
    for (let index = entries.length - 1; index >= 0 && recordOf(index) > recordOf(entries.length - 1) - records; index--) {
      entries[index].classList.add("latest")
    }
  }

  /** Scrolling lays the page out, so it waits for the frame, which must do that anyway. */
  scrollSoon() {
    this.scrolling ||= requestAnimationFrame(() => {
      this.scrolling = 0
      this.scrollToEnd()
    })
  }

  scrollToEnd() {
    this.element.scrollTop = this.element.scrollHeight
  }

  /** Within the log alone: the notebook must not move. Its first line matters most. @param {Element} entry */
  reveal(entry) {
    if (!entry.matches("[open]")) return
    if (entry.clientHeight > this.element.clientHeight) this.table.layout.unfold("log", true)
    const box = entry.getBoundingClientRect(), view = this.element.getBoundingClientRect()
    this.element.scrollTop += Math.min(box.top - view.top, Math.max(0, box.bottom - view.bottom))
    this.pointing = null
    this.pointAt(entry)
  }

  /** @param {EventTarget | null} target */
  pointAt(target) {
    const owner = target instanceof Element ? target.closest("[data-points]") : null, {board, playback} = this.table
    if (owner === this.pointing) return
    this.pointing = owner
    clearTimeout(this.timer)
    if (playback.isPlaying) return
    if (!owner) return board.effects.clear()
    const points = JSON.parse(owner.getAttribute("data-points") ?? "")
    this.timer = window.setTimeout(() => playback.isPlaying || board.pointOut(points), POINTING_MS)
  }
}
