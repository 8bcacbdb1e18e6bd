// Mouse, touch and keyboard on the board. Hovering and measuring never leave the page.

const DRAG_PIXELS = 6
const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]}

function middleOf({outline}) {
  return [0, 1].map((axis) => outline.reduce((sum, point) => sum + point[axis], 0) / outline.length)
}

class Pointer {
  // `table` gives parts (spots, ruler, selected), send, showTip and sheetOf.
  constructor(board, table) {
    Object.assign(this, {board, table})
    const on = (name, handler, options) => board.overlay.addEventListener(name, handler.bind(this), options)
    on("pointerdown", this.press)
    on("pointermove", this.move)
    on("pointerup", this.release)
    on("pointercancel", () => this.leave())
    on("pointerleave", (event) => event.pointerType === "touch" || this.leave())
    on("wheel", this.wheel, {passive: false})
    board.element.addEventListener("keydown", (event) => event.target === board.element && this.key(event))
    board.element.addEventListener("blur", () => this.byKeys && this.leave())
  }

  spotAt(point, dropping) {
    const {places, spots} = this.table.parts
    const here = [...places, ...spots].filter((spot) => inside(spot.outline, point) && !(dropping && spot.piece))
    return here.findLast((spot) => spot.active) ?? here.at(-1)
  }

  press(event) {
    if (event.button !== 0) return
    const start = this.board.pointAt(event)
    this.board.element.focus({preventScroll: true})
    this.board.overlay.setPointerCapture(event.pointerId)
    this.held = {start, x: event.clientX, y: event.clientY, spot: this.spotAt(start), dragging: false}
  }

  move(event) {
    const {held, board, table} = this
    const point = board.pointAt(event)
    this.byKeys = false
    if (held && !held.dragging && Math.hypot(event.clientX - held.x, event.clientY - held.y) > DRAG_PIXELS) {
      // With nothing to drag and nowhere to pan, a slip of the hand is still a click.
      held.dragging = Boolean(held.spot?.piece) || board.zoom > 1
      if (held.spot?.piece) table.send({do: "select", piece: held.spot.piece})
    }
    if (held?.dragging && !held.spot?.piece) board.panBy(held.start[0] - point[0], held.start[1] - point[1])
    else this.hover(point)
  }

  release(event) {
    const {held, table} = this
    if (!held) return
    this.held = null
    const [x, y] = this.board.pointAt(event)
    if (!held.dragging) table.send({do: "click", x: held.start[0], y: held.start[1]}, event)
    else if (held.spot?.piece && !inside(held.spot.outline, [x, y])) table.send({do: "drag", piece: held.spot.piece, x, y})
    this.hover([x, y])
  }

  // The wheel belongs to the notebook until the board has been clicked, and again once it is zoomed right out.
  wheel(event) {
    const {board} = this
    const wanted = event.ctrlKey || board.element.matches(":focus-within")
    if (!wanted || (board.zoom === 1 && event.deltaY > 0 && !event.ctrlKey)) return
    event.preventDefault()
    board.zoomBy(Math.exp(-Math.max(-100, Math.min(100, event.deltaY)) / 400), board.pointAt(event))
  }

  key(event) {
    const {board, table} = this
    const [x, y] = this.at ?? table.parts.ruler?.origin ?? board.middle
    const stride = (event.shiftKey ? 2 : 10) / board.scale
    const letter = event.ctrlKey || event.metaKey || event.altKey ? "" : event.key.toLowerCase()
    let to = [x, y]
    if (event.key in ARROWS) to = [x + ARROWS[event.key][0] * stride, y + ARROWS[event.key][1] * stride]
    else if (letter === "n" || letter === "p") {
      const active = table.parts.spots.filter((spot) => spot.active)
      const spots = active.length ? active : table.parts.spots
      const index = spots.findLastIndex((spot) => inside(spot.outline, [x, y]))
      if (spots.length) to = middleOf(spots.at(letter === "n" ? (index + 1) % spots.length : Math.max(index, 0) - 1))
    } else if (event.key === "Enter" || event.key === " ") table.send({do: "click", x, y})
    else if (event.key === "Escape") table.send({do: "select", piece: null})
    else if (event.key === "+" || event.key === "=") board.zoomBy(1.4, to)
    else if (event.key === "-") board.zoomBy(1 / 1.4, to)
    else return
    event.preventDefault()
    this.byKeys = true
    if (board.zoom > 1) board.panBy(to[0] - board.middle[0], to[1] - board.middle[1])
    this.hover(to)
  }

  leave() {
    this.at = this.held = null
    this.board.overlay.innerHTML = ""
    this.table.showTip("")
  }

  refresh() {
    if (this.at) this.hover(this.at)
  }

  hover(point) {
    this.at = point
    const {board, table} = this
    const dragged = this.held?.dragging ? this.held.spot : null
    let spot = this.spotAt(point, dragged)
    if (dragged && !spot?.active) spot = undefined
    const {ruler, selected} = table.parts
    const measuring = ruler && !spot?.active && (!dragged || dragged.piece === selected)
    let drawing = spot?.overlay ?? ""
    const measured = measuring ? RULERS[ruler.type](ruler, point, 13 / board.scale) : null
    if (measured) drawing += measured.drawing
    else if (dragged) drawing += `<path class="ruler" d="M${middleOf(dragged)}L${point}"/>`
    if (this.byKeys) drawing += `<circle class="ruler" cx="${point[0]}" cy="${point[1]}" r="${6 / board.scale}"/>`
    board.overlay.innerHTML = drawing
    board.overlay.style.cursor = spot?.active ? "pointer" : measuring ? "crosshair" : board.zoom > 1 ? "grab" : ""
    table.showTip(measured?.tip ?? (spot ? spot.tip + table.sheetOf(spot.sheet) : ""), table.besideBoard() ?? board.pixelAt(point))
  }
}
