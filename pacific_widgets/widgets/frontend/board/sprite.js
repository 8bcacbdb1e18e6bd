// One token on the board, and the ways in which it moves.

/** @import {Box, Motion, Point, Token} from "./types.js" */
import {apart, turnBetween} from "./geometry.js"
import {setMarkup, svgGroup} from "./svg.js"

/** @typedef {{at: Point, heading: number, size: number}} Pose */

/** @type {(pose: Pose) => string} */
export const poseTransform = ({at, heading, size}) => `translate(${at[0]}px, ${at[1]}px) rotate(${heading}deg) scale(${size})`

/** @type {(box: Box, margin: number, className: string) => string} */
export const boxMarkup = ([left, top, right, bottom], margin, className) =>
  `<rect class="${className}" x="${left - margin}" y="${top - margin}" width="${right - left + 2 * margin}" height="${bottom - top + 2 * margin}" rx="0.35"/>`

/** Its art lies among the shapes, and its words among the labels. */
export class Sprite {
  body = svgGroup("token")
  words = svgGroup("words")

  /** @param {Token} token @param {Pose} pose */
  constructor(token, pose) {
    this.token = token
    this.pose = pose
    this.body.dataset.id = token.id
  }

  dress() {
    const {art, box, ready, spent} = this.token
    const ring = ready ? boxMarkup(box, 0.1, "ready-edge") + boxMarkup(box, 0.1, "ready") : ""
    setMarkup(this.body, `<g>${ring}${art}</g>`)
    this.body.classList.toggle("spent", Boolean(spent))
  }

  /** @param {number} scale */
  place(scale) {
    this.body.style.transform = poseTransform(this.pose)
    this.words.style.transform = `translate(${this.pose.at[0] * scale}px, ${this.pose.at[1] * scale}px)`
  }

  /** To where it now stands. @param {Pose} start @param {Point[]} route @param {Motion} motion @param {number} scale */
  glide(start, route, motion, scale) {
    const points = [start.at, ...route, this.pose.at]
    const legs = points.map((point, index) => (index ? apart(points[index - 1], point) : 0))
    const length = legs.reduce((sum, leg) => sum + leg), turn = turnBetween(start.heading, this.pose.heading)
    /** @type {Keyframe[][]} */
    const [bodies, words] = [[], []]
    let gone = 0
    /** @type {(at: Point, heading: number, offset: number) => void} */
    const pass = (at, heading, offset) => {
      bodies.push({offset, transform: poseTransform({at, heading, size: offset ? this.pose.size : start.size})})
      words.push({offset, transform: `translate(${at[0] * scale}px, ${at[1] * scale}px)`})
    }
    points.forEach((at, index) => {
      gone += legs[index]
      const offset = length ? Math.min(1, gone / length) : index / (points.length - 1)
      // It turns just after its last corner.
      if (index === points.length - 1 && length && turn) {
        const corner = points[index - 1], early = offset - (0.7 * legs[index]) / length
        pass(corner.map((value, axis) => value + 0.3 * (at[axis] - value)), start.heading + turn, early)
      }
      pass(at, index === points.length - 1 ? start.heading + turn : start.heading, offset)
    })
    /** @type {KeyframeAnimationOptions} */
    const timing = {duration: motion.glide, delay: motion.wait, easing: "ease-in-out", fill: "backwards"}
    this.body.animate(bodies, timing)
    this.words.animate(words, timing)
  }

  /** @param {Element} oldFace @param {Motion} motion */
  flip(oldFace, motion) {
    const delay = motion.wait + motion.glide + motion.strike, duration = motion.flip / 2
    const edgeOn = [{transform: "scaleX(1)"}, {transform: "scaleX(0)"}]
    this.body.firstElementChild?.animate(edgeOn.toReversed(), {delay: delay + duration, duration, fill: "backwards"})
    this.body.append(oldFace)
    oldFace.animate(edgeOn, {delay, duration}).finished.catch(() => {}).then(() => oldFace.remove())
    this.words.animate({opacity: [0, 0]}, {duration: delay + motion.flip})
  }

  /** @param {number[]} opacity @param {number} delay @param {number} duration */
  fade(opacity, delay, duration) {
    this.words.animate({opacity}, {delay, duration, fill: "backwards"})
    return this.body.animate({opacity}, {delay, duration, fill: "backwards"}).finished.catch(() => {})
  }

  remove() {
    this.body.remove()
    this.words.remove()
  }
}
