// Presses as hands make them: they take time, and they come in pairs.

/** @import {Point} from "./board/types.js" */
import {apart} from "./board/geometry.js"
import {elementOf} from "./helpers.js"

const DOUBLE_MS = 550 // From the end of one press to the start of the next.
const SLOW_DOUBLE_MS = 1000 // Where the first press has put something else beneath the pointer, which may be an order.
const SAME_PLACE_PIXELS = {mouse: 6, finger: 20}
const CLICK_LAG_MS = 120 // A tap's click comes a little after the finger has lifted.
const STEPS = ["back", "next", "undo", "redo"].map((request) => `[data-send*='"do":"${request}"']`).join()
// Each press of these goes one step further, and is easily taken back.
const STEPPING = `[data-go], [data-repeats], .timeline :is(${STEPS}, [data-send*='"value":']:not([data-send*=null], [data-send*=true], [data-send*=false])),
  :is(.shop, .stepper) button:not(.primary), [data-zoom], [aria-label^=Zoom], [data-play=step], [data-play=back], [data-play=speed]`

/** @param {KeyboardEvent} event */
function isPressingKey(event) {
  const target = elementOf(event)
  return event.key === "Enter" ? !target.matches("textarea") : event.key === " " && !target.matches("input, textarea")
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault()
  event.stopImmediatePropagation()
}

/** Knows when a control is being pressed, so that nothing is redrawn or moved before its click arrives. */
export class Hold {
  isOn = false
  timer = 0
  /** @type {(() => void)[]} */
  waiters = []
  listening = new AbortController()

  /** @param {HTMLElement} root @param {() => void} onRelease */
  constructor(root, onRelease) {
    this.onRelease = onRelease
    const options = {capture: true, signal: this.listening.signal}
    root.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || !elementOf(event).closest("button, summary, label, a, input, select")) return
      clearTimeout(this.timer)
      this.isOn = true
    }, options)
    // An open list keeps the end of the press to itself.
    for (const name of ["pointerup", "pointercancel", "blur"]) window.addEventListener(name, () => this.endIn(CLICK_LAG_MS), {...options, capture: name !== "blur"})
    root.addEventListener("pointermove", ({buttons, pointerType}) => pointerType === "mouse" && !buttons && this.endIn(0), options)
    root.addEventListener("change", (event) => elementOf(event).matches("select") && this.endIn(CLICK_LAG_MS), options)
    root.addEventListener("click", () => this.end(), options)
  }

  close() {
    this.listening.abort()
  }

  /** @param {number} delay */
  endIn(delay) {
    if (!this.isOn) return
    clearTimeout(this.timer)
    this.timer = window.setTimeout(() => this.end(), delay)
  }

  /** What was held back is drawn only after the click has been dealt with. */
  end() {
    if (!this.isOn) return
    clearTimeout(this.timer)
    this.isOn = false
    setTimeout(() => {
      if (this.isOn) return
      this.onRelease()
      for (const resolve of this.waiters.splice(0)) resolve()
    })
  }

  /** @returns {Promise<void>} */
  ended() {
    return new Promise((resolve) => (this.isOn ? this.waiters.push(resolve) : resolve()))
  }
}

/**
 * The second half of a double click does nothing, whatever the first has put beneath the pointer. So does Enter, twice or held.
 * A quick repeat counts where it is one more of the same: it waits for the answer to the last, and must then mean what that meant.
 */
export class Repeats {
  /** A key has no `pixel`. @type {{time: number, lasts: number, pixel: Point | null, label?: string, meant: unknown} | null} */
  last = null
  /** The press under way. @type {{time: number, pixel: Point | null, reach: number, count: number, button?: HTMLElement}} */
  now = {time: 0, pixel: null, reach: 0, count: 0}
  /** @type {Promise<unknown>} */
  queue = Promise.resolve()
  queued = 0

  /**
   * @param {HTMLElement} root
   * @param {() => Promise<unknown>} settled Until the page shows the answer to all that it has sent.
   * @param {() => string} situation An order is the same again only while this is.
   */
  constructor(root, settled = async () => {}, situation = () => "") {
    this.settled = settled
    this.situation = situation
    root.addEventListener("pointerdown", ({timeStamp, clientX, clientY, pointerType}) => {
      const reach = pointerType === "mouse" ? SAME_PLACE_PIXELS.mouse : SAME_PLACE_PIXELS.finger
      this.now = {time: timeStamp, pixel: [clientX, clientY], reach, count: 0}
    }, true)
    root.addEventListener("mousedown", (event) => {
      this.now.count = event.detail // It follows the player's own setting, which may be slower than ours.
      if (this.isSecond && elementOf(event).matches("select, [type=range]")) swallow(event)
    }, true)
    root.addEventListener("keydown", (event) => {
      if (!isPressingKey(event)) this.last = null
      else if (event.repeat) swallow(event)
      else this.now = {time: event.timeStamp, pixel: null, reach: 0, count: 0}
    }, true)
    root.addEventListener("click", (event) => event.isTrusted && this.click(event), true)
  }

  /** How long after the last press one on this button is still its second half. @param {HTMLElement} [button] */
  lastsFor(button) {
    const {lasts = 0, label} = this.last ?? {}
    return button?.dataset.send && button.textContent !== label ? SLOW_DOUBLE_MS : lasts
  }

  get isSecond() {
    const {last, now} = this
    if (!last || !(now.count === 2 || now.time - last.time < this.lastsFor(now.button))) return false
    return last.pixel && now.pixel ? apart(last.pixel, now.pixel) < now.reach : last.pixel === now.pixel
  }

  /** @param {MouseEvent} event */
  click(event) {
    const target = elementOf(event), button = target.closest("button")
    this.now.button = button ?? undefined
    if (!button) {
      if (this.isSecond && target.closest("summary, label, a, [type=checkbox]")) swallow(event)
    } else if (this.admits(() => this.meaningOf(button), () => button.click())) {
      if (this.last?.pixel && button.closest(".curtain")) this.last.lasts = SLOW_DOUBLE_MS
    } else {
      swallow(event)
    }
  }

  /** @param {HTMLButtonElement} button */
  meaningOf(button) {
    if (!button.isConnected) return null
    if (button.matches(STEPPING)) return button
    return button.matches(`.tray [data-send*='"do":"order"']:not(.primary)`) ? `${this.situation()} ${button.dataset.send}` : null
  }

  /**
   * @param {() => unknown} meaning What the press would do, or null if it is never meant twice running.
   * @param {() => void} again Makes the press, if it turns out to be a repeat that counts.
   * @returns {boolean} Whether the caller is to act on it now.
   */
  admits(meaning, again) {
    const {last} = this, time = performance.now()
    if (!last || !this.isSecond) {
      this.last = {time, lasts: DOUBLE_MS, pixel: this.now.pixel, label: this.now.button?.textContent ?? undefined, meant: meaning()}
      return true
    }
    if (last.meant === null) return false
    last.time = time
    this.queued++
    this.queue = this.queue.then(this.settled).then(() => meaning() === last.meant && again()).finally(() => this.queued--)
    return false
  }
}
