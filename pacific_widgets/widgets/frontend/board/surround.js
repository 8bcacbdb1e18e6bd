// The whole map as one picture. Bokeh paints only the window, so this fills in the rest while the board slides.

/** @import {Shape} from "./types.js" */
/** @import {Camera} from "./camera.js" */

const MOST_PIXELS = 2000 // Along its longer side.

export class Surround {
  canvas = Object.assign(document.createElement("canvas"), {className: "surround"})
  /** @type {Shape[] | null} */
  painted = null

  /** @param {HTMLElement} figure Bokeh's. @param {Camera} camera */
  constructor(figure, camera) {
    this.figure = figure
    this.camera = camera
  }

  /** @param {Shape[]} ground @param {number} duration Of the slide. */
  show(ground, duration) {
    const {canvas, figure} = this, {view, scale, frame: {bounds: [left, top, right, bottom]}} = this.camera
    if (ground !== this.painted) this.paint(ground)
    const pixels = (/** @type {number} */ length) => `${length * scale}px`
    Object.assign(canvas.style, {left: pixels(left - view[0]), top: pixels(top - view[1]), width: pixels(right - left), height: pixels(bottom - top)})
    figure.after(canvas)
    // Bokeh still shows the old view for a few frames.
    figure.animate({opacity: [0, 0, 1]}, {duration})
  }

  hide() {
    if (!this.canvas.parentNode) return
    this.canvas.remove()
    for (const fade of this.figure.getAnimations()) fade.cancel()
  }

  /** @param {Shape[]} ground */
  paint(ground) {
    const {canvas, camera} = this, [left, top, right, bottom] = camera.frame.bounds
    const scale = Math.min(camera.scale, MOST_PIXELS / Math.max(right - left, bottom - top))
    this.painted = ground
    canvas.width = (right - left) * scale
    canvas.height = (bottom - top) * scale
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"))
    pen.lineJoin = "round"
    for (const [points, stroke, width, dashed, fill, opacity] of ground) {
      pen.beginPath()
      for (let index = 0; index < points.length; index += 2) pen.lineTo((points[index] - left) * scale, (points[index + 1] - top) * scale)
      if (opacity !== undefined) pen.closePath()
      if (fill) Object.assign(pen, {fillStyle: fill, globalAlpha: opacity}).fill()
      pen.setLineDash(dashed ? [5, 4] : [])
      if (stroke) Object.assign(pen, {strokeStyle: stroke, lineWidth: (width * scale) / camera.scale, globalAlpha: 1}).stroke()
    }
  }
}
