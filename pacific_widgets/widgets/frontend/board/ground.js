// The map: Bokeh paints it, except on a page that has no Bokeh.

/** @import {Box, Shape} from "./types.js" */
import {setMarkup, shapesMarkup} from "./svg.js"

const CLEAR = "#00000000"

/**
 * jupyter_bokeh sends even a change marked `sync: false` to the kernel, so set silently and then tell the views.
 * @param {any} model @param {Record<string, unknown>} values
 */
export function setLocally(model, values) {
  model.setv(values, {silent: true})
  for (const name in values) model.properties[name].change.emit()
  model.change.emit()
}

/** @param {Shape[]} shapes */
function columnsOf(shapes) {
  return {
    xs: shapes.map(([points]) => points.filter((_, index) => index % 2 === 0)),
    ys: shapes.map(([points]) => points.filter((_, index) => index % 2 === 1)),
    stroke: shapes.map(([, stroke]) => stroke ?? CLEAR),
    width: shapes.map(([, stroke, width]) => (stroke ? width : 0)),
    dash: shapes.map(([, , , dashed]) => (dashed ? "dashed" : "solid")),
    fill: shapes.map(([, , , , fill]) => fill ?? CLEAR),
    opacity: shapes.map(([, , , , fill, opacity]) => (fill ? opacity : 0)),
  }
}

export class Ground {
  /** @param {any} plot The model of widgets/board.py's figure. */
  constructor(plot) {
    this.plot = plot
  }

  /** @param {Shape[]} shapes */
  show(shapes) {
    this.fill("polygons", shapes.filter((shape) => shape.length > 4))
    this.fill("lines", shapes.filter((shape) => shape.length === 4))
  }

  /** @param {string} name @param {Shape[]} shapes */
  fill(name, shapes) {
    const renderer = this.plot.renderers.find((/** @type {any} */ each) => each.name === name)
    setLocally(renderer.data_source, {data: columnsOf(shapes)})
  }

  /** @param {Box} view */
  aim([left, top, right, bottom]) {
    setLocally(this.plot.x_range, {start: left, end: right})
    setLocally(this.plot.y_range, {start: bottom, end: top})
  }
}

export class DrawnGround {
  /** @param {SVGGElement} layer It moves with the marks. */
  constructor(layer) {
    this.layer = layer
  }

  /** @param {Shape[]} shapes */
  show(shapes) {
    setMarkup(this.layer, shapesMarkup(shapes))
  }

  aim() {}
}
