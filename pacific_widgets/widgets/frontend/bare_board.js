// The board alone, for dashboards. table/board_view.py is the kernel's end.

/** @import {Motion, Picture, Point, Spot} from "./board/types.js" */
/** @import {Update} from "./link.js" */
/** @import {Parts} from "./regions.js" */
import {Board, briskly} from "./board/board.js"
import {inside, middleOf} from "./board/geometry.js"
import {Pointer} from "./board/pointer.js"
import {svgGroup} from "./board/svg.js"
import {inOwnView} from "./notebook.js"
import {Playback} from "./playback.js"
import {Regions, mount} from "./regions.js"
import {UserLayers} from "./user_layers.js"

/** @typedef {{outline: Point[], colour?: string, tip?: string}} Area One with no colour is a hole in those beneath. */

const ZOOM_STEP = 1.5
const TIP_GAP = 16
const FRAME = `
  <div class="board" tabindex="0" role="application"
    aria-label="Board. N and P step through pieces, arrows move the cursor, Enter clicks, + and - zoom.">
    <div class="notice" role="alert" data-part="notice"></div>
    <div class="banner silence" role="status" hidden>No kernel is answering. To make this live, run its cell again.</div>
    <div class="zoom" data-covers>
      <button type="button" data-local="closer" aria-label="Zoom in">+</button>
      <button type="button" data-local="further" aria-label="Zoom out">−</button>
      <button type="button" data-local="fit" aria-label="Show the whole board">Fit</button>
    </div>
    <div class="tip" role="tooltip" hidden></div>
  </div>
  <div class="colour-bar" data-part="bar"></div>`

/** A chart is read whole, however small that makes the counters. */
class WholeBoard extends Board {
  open() {
    const {camera} = this, box = this.picture.look ?? camera.frame.bounds
    camera.wish = () => camera.aim(middleOf(box), camera.scaleFor(box))
    camera.wish()
  }
}

class ReportingPointer extends Pointer {
  /** @param {Point} point */
  click(point) {
    const {table, board} = this, token = board.tokens.at(point)?.id
    board.spread(null)
    table.send({do: "click", x: point[0], y: point[1], token})
  }
}

/** @param {Area[]} areas */
function shadingMarkup(areas) {
  /** @type {(area: Area, fill: string) => string} */
  const polygon = ({outline}, fill) => `<polygon points="${outline.join(" ")}" fill="${fill}" stroke="${fill}" stroke-width="0.5"/>`
  const shaded = areas.map((area) => (area.colour ? polygon(area, area.colour) : "")).join("")
  if (areas.every(({colour}) => colour)) return shaded
  const mask = areas.map((area) => polygon(area, area.colour ? "#fff" : "#000")).join("")
  return `<mask id="shaded">${mask}</mask><g mask="url(#shaded)">${shaded}</g>`
}

class BareBoard extends Regions {
  foresight = {wantFirst() {}}
  shading = svgGroup("shading")

  /** @param {any} model Panel's. */
  constructor(model) {
    super(model, FRAME, "pw framed bare")
    this.board = new WholeBoard(this.find(".board"), model.get_child("board"), model.board)
    this.board.layers.marks.before(this.shading)
    this.userLayers = new UserLayers(model.board)
    this.playback = new Playback(this.board, this)
    this.pointer = new ReportingPointer(this.board, this)
    const {camera} = this.board
    this.commands = {closer: () => camera.zoomBy(ZOOM_STEP), further: () => camera.zoomBy(1 / ZOOM_STEP), fit: () => camera.showAll()}
  }

  close() {
    super.close()
    this.playback.stop()
    this.board.close()
  }

  /** @param {Record<string, unknown>} request */
  send(request) {
    super.send(request)
    this.playback.skip()
    this.playback.stop()
    this.paint()
  }

  get offered() {
    return /** @type {Parts & {spots: Spot[], places: Spot[]}} */ (this.parts)
  }

  get shown() {
    return /** @type {Parts & Picture} */ (/** @type {Parts} */ ({...this.parts, ...this.playback.parts}))
  }

  /** @param {Motion} motion */
  paint(motion = briskly()) {
    const {shown} = this
    super.paint()
    if (shown.frame) this.board.show(shown, motion)
    this.pointer.refresh()
  }

  /** @param {Update} update */
  update(update) {
    const {parts, news} = update, before = {...this.parts}
    // The view stays where it opened, unless this has become another board.
    if (!parts.frame) delete parts.look
    Object.assign(this.parts, parts)
    if (news.playback) this.playback.take(news.playback, before)
    else if (parts.heard < before.heard || parts.frame) this.playback.stop()
    if (parts.shading) this.shading.innerHTML = shadingMarkup(parts.shading)
    if (parts.layers) this.userLayers.show(parts.layers)
    super.update(update)
  }

  /** @param {string} html @param {Point} [point] */
  showBoardTip(html, point) {
    /** @type {Area[]} */
    const areas = this.parts.shading ?? []
    const tip = this.find(".tip"), value = (point && areas.findLast(({outline}) => inside(outline, point))?.tip) ?? ""
    tip.hidden = !(html || value)
    if (tip.hidden || !point) return
    tip.innerHTML = value + html
    const box = this.board.element.getBoundingClientRect(), {clientX, clientY} = this.board.camera.pixelAt(point)
    const x = clientX - box.left, fits = x + TIP_GAP + tip.offsetWidth <= box.width
    tip.style.left = `${Math.max(0, fits ? x + TIP_GAP : x - TIP_GAP - tip.offsetWidth)}px`
    tip.style.top = `${Math.max(0, Math.min(clientY - box.top + TIP_GAP, box.height - tip.offsetHeight))}px`
  }
}

export const render = inOwnView(({model, view}) => {
  const board = new BareBoard(model)
  mount(board, model, view)
  return board.root
})
