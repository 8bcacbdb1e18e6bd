// Feeds the Bokeh figure, and keeps the camera. Nothing here is sent back to the kernel.

const LAYERS = ["ground", "marks", "pieces"]
const CLOSEST_ZOOM = 6
const LARGE_TEXT = 18 // Pixels. Past this, text grows less than the board does.

// jupyter_bokeh sends even a change marked `sync: false` to the kernel, so set silently and then tell the views.
function setLocally(model, values) {
  model.setv(values, {silent: true})
  for (const name in values) model.properties[name].change.emit()
  model.change.emit()
}

class Board {
  constructor(plot, element, overlay) {
    Object.assign(this, {plot, element, overlay})
    this.sources = Object.fromEntries(plot.renderers.map((renderer) => [renderer.name, renderer.data_source]))
    this.texts = {}
    this.bounds = [0, 0, 1, 1]
    this.zoom = 1
    this.middle = [0.5, 0.5]
    this.scale = 1
    // A box asked for before the board had any size is looked at once it has.
    this.resizes = new ResizeObserver(() => (this.pending ? this.lookAt(this.pending) : this.aim()))
    this.resizes.observe(element)
  }

  setFrame({bounds, backdrop}) {
    this.bounds = bounds
    this.element.style.background = backdrop
    this.lookAt(null)
  }

  setLayer(name, {polygons, lines, texts}) {
    setLocally(this.sources[`${name} polygons`], {data: polygons})
    setLocally(this.sources[`${name} lines`], {data: lines})
    this.texts[name] = texts
    this.sizeText(name)
  }

  sizeText(name) {
    const texts = this.texts[name]
    const pixels = (size) => Math.min(size * this.scale, Math.max(LARGE_TEXT, size * this.fit * 1.8))
    const font_size = texts.size.map((size) => `${pixels(size).toFixed(1)}px`)
    setLocally(this.sources[`${name} texts`], {data: {...texts, font_size}})
  }

  scaleFor([left, top, right, bottom]) {
    return Math.min(this.element.clientWidth / (right - left), this.element.clientHeight / (bottom - top)) || 1
  }

  get fit() {
    return this.scaleFor(this.bounds)
  }

  get view() {
    return [...this.corner, ...this.middle.map((value, axis) => 2 * value - this.corner[axis])]
  }

  lookAt(box) {
    this.pending = this.element.clientWidth ? null : box
    const [left, top, right, bottom] = box ?? this.bounds
    this.middle = [(left + right) / 2, (top + bottom) / 2]
    this.zoom = box ? Math.max(1, this.scaleFor(box) / this.fit) : 1
    this.aim()
  }

  zoomBy(factor, [x, y] = this.middle) {
    const zoom = Math.min(CLOSEST_ZOOM, Math.max(1, this.zoom * factor))
    const kept = this.zoom / zoom
    this.middle = [x + (this.middle[0] - x) * kept, y + (this.middle[1] - y) * kept]
    this.zoom = zoom
    this.aim()
  }

  panBy(dx, dy) {
    this.middle = [this.middle[0] + dx, this.middle[1] + dy]
    this.aim()
  }

  aim() {
    const scale = this.fit * this.zoom
    const halves = [this.element.clientWidth / scale / 2, this.element.clientHeight / scale / 2]
    if (!halves[0]) return
    this.middle = this.middle.map((value, axis) => {
      const low = this.bounds[axis] + halves[axis], high = this.bounds[axis + 2] - halves[axis]
      return low > high ? (low + high) / 2 : Math.min(high, Math.max(low, value))
    })
    const [left, top] = this.corner = this.middle.map((value, axis) => value - halves[axis])
    setLocally(this.plot.x_range, {start: left, end: left + 2 * halves[0]})
    setLocally(this.plot.y_range, {start: top + 2 * halves[1], end: top})
    this.overlay.setAttribute("viewBox", `${left} ${top} ${2 * halves[0]} ${2 * halves[1]}`)
    if (scale !== this.scale) {
      this.scale = scale
      Object.keys(this.texts).forEach((name) => this.sizeText(name))
    }
  }

  pointAt({clientX, clientY}) {
    const box = this.element.getBoundingClientRect()
    return [this.corner[0] + (clientX - box.left) / this.scale, this.corner[1] + (clientY - box.top) / this.scale]
  }

  pixelAt([x, y]) {
    const box = this.element.getBoundingClientRect()
    return {clientX: box.left + (x - this.corner[0]) * this.scale, clientY: box.top + (y - this.corner[1]) * this.scale}
  }
}
