// Tooltips, by mouse, keyboard and finger. A finger taps what does nothing else, and holds what does.

import {elementOf} from "./helpers.js"
import {wordedForDevice} from "./touch_wording.js"

const TIP_GAP = 6
const HOLD_MS = 450
const TIPPED = "[data-tip], [data-of]"

/** @typedef {{left: number, top: number, right: number, bottom: number}} Edges In the window's pixels. */
/**
 * @typedef {object} Placing
 * @property {Edges} beside
 * @property {"above" | "below" | "left" | "over"} side
 * @property {number} [ceiling] How high a tip that lies over something may rise, so as to end where that does.
 * @property {Placing} [otherwise] For when even that is not enough.
 */

export class Tips {
  /** @type {HTMLElement | null} */
  owner = null
  html = ""
  byFinger = false
  /** Whether the last touch was held for long enough to be a question. */
  isAsking = false
  timer = 0

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root
    this.element = Object.assign(document.createElement("div"), {className: "tip", role: "tooltip", hidden: true})
    root.append(this.element)
    let pressedAt = ""
    root.addEventListener("pointerup", ({clientX, clientY}) => (pressedAt = `${clientX} ${clientY}`), true)
    root.addEventListener("pointerover", (event) => {
      this.byFinger = event.pointerType === "touch"
      // Whatever a press has brought under a still pointer has not been asked about.
      if (!this.byFinger && pressedAt === `${event.clientX} ${event.clientY}`) this.explain(null)
      else if (!this.byFinger) this.pointAt(elementOf(event))
    })
    root.addEventListener("focusin", (event) => !this.byFinger && elementOf(event).matches(":focus-visible") && this.pointAt(elementOf(event)))
    root.addEventListener("keydown", () => (this.byFinger = false), true)
    root.addEventListener("pointerleave", () => this.byFinger || this.explain(null))
    root.addEventListener("pointerdown", (event) => this.press(event), true)
    root.addEventListener("pointerup", (event) => this.lift(event), true)
    root.addEventListener("pointercancel", () => clearTimeout(this.timer), true)
    root.addEventListener("contextmenu", (event) => this.byFinger && this.ownerOf(elementOf(event)) && event.preventDefault())
    // A question gives no order, and nor does the tap that puts a tip away.
    root.addEventListener("touchend", (event) => {
      const dismisses = this.element.contains(elementOf(event))
      if (event.cancelable && (dismisses || (this.isAsking && this.owner))) event.preventDefault()
    })
  }

  /** The browser shows a `title` only to a mouse. @param {Element} target @returns {HTMLElement | null} */
  ownerOf(target) {
    return target.closest(this.byFinger ? `${TIPPED}, [title]` : TIPPED)
  }

  /** @param {Element} target */
  pointAt(target) {
    const owner = this.ownerOf(target)
    if (owner || this.owner) this.explain(owner)
  }

  /** @param {PointerEvent} event */
  press(event) {
    const target = elementOf(event)
    this.byFinger = event.pointerType === "touch"
    this.isAsking = false
    clearTimeout(this.timer)
    if (!this.byFinger || this.element.contains(target)) return
    this.explain(null)
    this.timer = window.setTimeout(() => {
      this.isAsking = true
      this.pointAt(target)
    }, HOLD_MS - 20) // Just ahead of the board, which asks whether this is a question.
  }

  /** @param {PointerEvent} event */
  lift(event) {
    const target = elementOf(event)
    clearTimeout(this.timer)
    if (!this.byFinger || this.isAsking) return
    if (this.element.contains(target)) this.explain(null)
    else if (!target.closest("button:enabled:not([aria-disabled=true]), input, select, label, a")) this.pointAt(target)
  }

  /** @param {HTMLElement | null} owner */
  explain(owner) {
    this.owner = owner
    if (owner) this.show(this.contentOf(owner), () => this.placingOf(owner))
    else this.hide()
  }

  /** @param {HTMLElement} owner */
  contentOf(owner) {
    return owner.dataset.tip ?? Object.assign(document.createElement("p"), {textContent: owner.title}).innerHTML
  }

  /** A finger hides what is below it. @param {HTMLElement} owner @returns {Placing} */
  placingOf(owner) {
    return {beside: owner.getBoundingClientRect(), side: this.byFinger ? "above" : "below"}
  }

  /** After a redraw, which may have changed what is being explained, or taken it away. */
  refresh() {
    if (this.owner) this.explain(this.owner.isConnected ? this.owner : null)
  }

  hide() {
    this.element.hidden = true
  }

  forget() {
    this.explain(null)
    this.element.innerHTML = this.html = ""
  }

  /** @param {string} html @param {() => Placing} placing */
  show(html, placing) {
    const tip = this.element
    if (!html) return this.hide()
    if (html !== this.html) tip.innerHTML = wordedForDevice((this.html = html))
    tip.hidden = false
    this.place(placing())
  }

  /** @param {Placing} placing */
  place({beside, side, ceiling = beside.top, otherwise}) {
    const tip = this.element, frame = this.root.getBoundingClientRect()
    tip.classList.toggle("over", side === "over")
    tip.classList.toggle("touched", this.byFinger && side === "over")
    tip.style.width = side === "over" ? `${beside.right - beside.left - 2 * TIP_GAP}px` : ""
    const {offsetWidth: width, offsetHeight: height} = tip, above = beside.top - height - TIP_GAP, below = beside.bottom + TIP_GAP
    const highest = beside.bottom - height - TIP_GAP
    if (otherwise && highest < ceiling) return void this.place(otherwise)
    const [left, top] = {
      above: [beside.left, above >= frame.top ? above : below],
      below: [beside.left, below + height <= frame.bottom ? below : above],
      left: [beside.left - width - TIP_GAP, beside.top],
      over: [beside.left + TIP_GAP, Math.max(ceiling, Math.min(beside.top + TIP_GAP, highest))],
    }[side]
    tip.style.left = `${Math.max(0, Math.min(left - frame.left, frame.width - width - 2))}px`
    tip.style.top = `${Math.max(0, Math.min(top - frame.top, frame.height - height - 2))}px`
  }
}
