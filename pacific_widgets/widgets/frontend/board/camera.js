// Which part of the board is in the window, and how large. Nothing here is sent to the kernel.

/** @import {Box, Frame, Point} from "./types.js" */
import {clamp, encloses, middleOf, overlap} from "./geometry.js"

const FOLLOW_MARGIN = 70 // Pixels kept clear around the action.
const CAPTION_ROOM = 90
const EDGE_ROOM = 48 // Pixels by which a zoomed board can be pulled in, from under the buttons and the caption.

export class Camera {
  /** @type {Frame} */
  frame = {bounds: [0, 0, 1, 1], backdrop: "", readingScale: 0}
  middle = [0.5, 0.5]
  scale = 1 // Pixels to the board unit.
  size = [0, 0]
  /** What it was last asked to show. It does so again at a new size, until the player moves it. @type {(() => void) | null} */
  wish = null

  /** @param {HTMLElement} element @param {() => void} moved */
  constructor(element, moved) {
    this.element = element
    this.moved = moved
  }

  get fit() {
    return this.scaleFor(this.frame.bounds)
  }

  get isZoomed() {
    return this.scale > this.fit * 1.001
  }

  get isClose() {
    return this.scale >= this.frame.readingScale
  }

  /** @returns {Box} */
  get view() {
    const [x, y] = this.middle, [halfWidth, halfHeight] = this.size.map((pixels) => pixels / this.scale / 2)
    return [x - halfWidth, y - halfHeight, x + halfWidth, y + halfHeight]
  }

  /** @param {Box} box */
  scaleFor([left, top, right, bottom], margin = 0) {
    return Math.min((this.size[0] - 2 * margin) / (right - left), (this.size[1] - 2 * margin) / (bottom - top)) || 1
  }

  resize() {
    const size = [this.element.clientWidth, this.element.clientHeight]
    if (!size[0] || !size[1]) return
    this.size = size
    if (this.wish) this.wish()
    else this.aim(this.middle, this.scale)
  }

  /** Close enough to read. @param {Box | null} box @param {Point} [interest] Where to look if not all of it fits. */
  open(box, interest, allOfIt = false) {
    this.wish = () => {
      const wanted = box ?? this.frame.bounds, whole = this.scaleFor(wanted), {readingScale} = this.frame
      const scale = allOfIt ? whole : Math.max(whole, readingScale)
      const middle = middleOf(wanted).map((value, axis) => {
        const spare = Math.max(0, (wanted[axis + 2] - wanted[axis] - this.size[axis] / scale) / 2)
        return clamp(value - spare, interest?.[axis] ?? value, value + spare)
      })
      this.aim(middle, scale)
    }
    this.wish()
  }

  showAll() {
    this.wish = () => this.aim(this.middle, this.fit)
    this.wish()
  }

  /** Moves no further than it must, and no closer than `scale`. @param {Box} box @param {number} scale */
  follow(box, scale) {
    const wanted = this.allowed(Math.min(scale, this.scaleFor(box, CAPTION_ROOM))), {bounds} = this.frame
    const [margin, caption] = [FOLLOW_MARGIN / wanted, CAPTION_ROOM / wanted]
    // No margin is needed where the board itself ends, except under the caption.
    const room = [Math.max(box[0] - margin, bounds[0]), box[1] - caption, Math.min(box[2] + margin, bounds[2]), Math.min(box[3] + margin, bounds[3])]
    if (encloses(this.view, room)) return
    const isFar = !overlap(this.view, room)
    const middle = this.middle.map((value, axis) => {
      const half = this.size[axis] / wanted / 2
      const centred = clamp(bounds[axis] + half, middleOf(box)[axis], bounds[axis + 2] - half)
      return clamp(room[axis + 2] - half, isFar ? centred : value, room[axis] + half)
    })
    this.aim(middle, wanted, CAPTION_ROOM)
  }

  /** @param {number} factor @param {Point} about */
  zoomBy(factor, about = this.middle) {
    const scale = this.allowed(this.scale * factor)
    this.wish = null
    this.aim(this.middle.map((value, axis) => about[axis] + ((value - about[axis]) * this.scale) / scale), scale)
  }

  /** @param {number} dx @param {number} dy */
  panBy(dx, dy) {
    this.wish = null
    this.aim([this.middle[0] + dx, this.middle[1] + dy], this.scale)
  }

  /** @param {number} scale */
  allowed(scale) {
    return clamp(this.fit, scale, Math.max(this.fit * 4, this.frame.readingScale * 3))
  }

  /** @param {Point} middle @param {number} wanted @param {number} [beyond] Pixels by which it may go past the edge. */
  aim(middle, wanted, beyond) {
    if (!this.size[0]) return
    const {bounds} = this.frame
    this.scale = this.allowed(wanted)
    const room = (beyond ?? (this.wish || !this.isZoomed ? 0 : EDGE_ROOM)) / this.scale
    this.middle = middle.map((value, axis) => {
      const half = this.size[axis] / this.scale / 2, centre = (bounds[axis] + bounds[axis + 2]) / 2
      return clamp(Math.min(centre, bounds[axis] + half) - room, value, Math.max(centre, bounds[axis + 2] - half) + room)
    })
    this.moved()
  }

  /** @param {{clientX: number, clientY: number}} pixel @returns {Point} */
  pointAt({clientX, clientY}) {
    const box = this.element.getBoundingClientRect(), [left, top] = this.view
    return [left + (clientX - box.left) / this.scale, top + (clientY - box.top) / this.scale]
  }

  /** @param {Point} point */
  pixelAt([x, y]) {
    const box = this.element.getBoundingClientRect(), [left, top] = this.view
    return {clientX: box.left + (x - left) * this.scale, clientY: box.top + (y - top) * this.scale}
  }
}
