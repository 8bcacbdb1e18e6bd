// Draws the rulers of scene/rulers.py under the pointer. This is only a preview: the kernel rules on the click.

/** @import {Box, Point} from "./types.js" */
import {apart, clamp, turnBetween} from "./geometry.js"
import {escaped} from "./svg.js"

/**
 * @typedef {{type: "inside", box: Box, reason: string} | {type: "shore", coast: Point[], reason: string}
 *   | {type: "apart" | "near", at: Point, gap: number, reason: string}} Limit
 * @typedef {{name: string, at: Point}} Body
 * @typedef {{origin: Point, reach: number, snap: number, ghosts: Point[][], bodies: Body[], limits: Limit[]}} Straight
 * @typedef {{target: string, box: Box, reach: number, label: string, text: string, cone: number[] | null,
 *   inbound: boolean, arc: number | null}} Prospect
 * @typedef {{label: string, at: Point, length: number, ghost: Point[], prospects: Prospect[]}} Mover
 * @typedef {{points: Point[], reach: number, at_end: boolean, text: string}} Duty
 * @typedef {{origin: Point, heading: number, straight: number, sharpest: number, snap: number, movers: Mover[],
 *   table: Box, duty: Duty | null}} Swivel
 * @typedef {{drawing: string, refusal: string, tip?: string}} Measurement `refusal` is empty if a click is legal.
 */

const STEP = 0.02 // Inches between the points of a path that are tried.
const SLACK = 1e-6

/** @type {(a: Point, b: Point) => number} */
const bearing = (a, b) => (Math.atan2(b[0] - a[0], a[1] - b[1]) * 180) / Math.PI

/** @type {(box: Box, point: Point) => Point} */
const nearestIn = (box, point) => point.map((value, axis) => clamp(box[axis], value, box[axis + 2]))

/** To a hundredth, as orders are written. @type {(point: Point) => Point} */
const rounded = (point) => point.map((value) => Math.round(value * 100) / 100)

/** Positive if `c` is to the right of the line from `a` to `b`. @type {(a: Point, b: Point, c: Point) => number} */
const side = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

/** @param {Point} start @param {number} heading @param {number} length @returns {Point} */
function ahead([x, y], heading, length) {
  const angle = (heading * Math.PI) / 180
  return [x + length * Math.sin(angle), y - length * Math.cos(angle)]
}

/** @param {Point} at @param {number} size @param {string} text */
function caption([x, y], size, text, style = "") {
  return `<text class="${style}" x="${x + size}" y="${y - size / 2}" font-size="${size}">${escaped(text)}</text>`
}

/** So that red is not the only sign of an illegal move. @param {Point} at @param {number} size */
function cross([x, y], size) {
  const path = `M${x - size / 2},${y - size / 2}l${size},${size}m0,${-size}l${-size},${size}`
  return `<path class="barred-edge" d="${path}"/><path class="barred" d="${path}"/>`
}

/** @type {(title: string, lines: string[]) => string} */
const tipMarkup = (title, lines) => `<b>${escaped(title)}</b>${lines.map((line) => `<div>${escaped(line)}</div>`).join("")}`

/** The point that the kernel's `step_toward` gives. @param {Point} origin @param {Point} goal @param {number} reach */
function stepToward(origin, goal, reach) {
  const tries = [0, 0.004, 0.008].map((slack) => rounded(ahead(origin, bearing(origin, goal), Math.min(apart(origin, goal), reach - slack))))
  return tries.find((point) => apart(origin, point) <= reach + SLACK) ?? tries[2]
}

/** @param {Limit} limit @param {Point} start @param {Point} end */
function breaks(limit, start, end) {
  switch (limit.type) {
    case "inside":
      return apart(end, nearestIn(limit.box, end)) > SLACK
    case "apart":
      return apart(end, limit.at) < limit.gap - SLACK
    case "near":
      return apart(end, limit.at) > limit.gap + SLACK
    case "shore":
      return limit.coast.some((b, index) => {
        const a = limit.coast[(index || limit.coast.length) - 1]
        return side(start, end, a) > 0 !== side(start, end, b) > 0 && side(a, b, start) * side(a, b, end) <= 0
      })
  }
}

/** @param {Straight} ruler @param {Point} point @param {number} size Of its text. @returns {Measurement} */
function straightRuler({origin, reach, snap, ghosts, bodies, limits}, point, size) {
  const tooFar = apart(origin, point) > reach * snap
  const end = tooFar ? point : stepToward(origin, point, reach)
  const [dx, dy] = [end[0] - origin[0], end[1] - origin[1]], length = apart(origin, end).toFixed(1)
  const stopped = (tooFar ? [] : bodies).flatMap(({name, at}) => {
    const to = [at[0] + dx, at[1] + dy], limit = limits.find((each) => breaks(each, at, to))
    return limit ? [{at, to, reason: `${name} ${limit.reason}`}] : []
  })
  const refusal = tooFar ? `That is ${length} inches, and the limit is ${reach}.` : (stopped[0]?.reason ?? "")
  const outlines = tooFar ? [] : ghosts.map((ghost) => `<polygon class="ghost" points="${ghost.join(" ")}"/>`)
  const crosses = tooFar ? [cross(point, size)] : stopped.map(({at, to}) => `<path class="ruler" d="M${at}L${to}"/>${cross(to, size)}`)
  const drawing = `<g class="${refusal ? "refused" : ""}"><path class="ruler" d="M${origin}L${end}"/>
    <g transform="translate(${dx} ${dy})">${outlines.join("")}</g>
    ${crosses.join("")}${caption(point, size, `${length}″`)}</g>`
  return refusal ? {drawing, refusal, tip: tipMarkup("Not allowed", [refusal])} : {drawing, refusal}
}

/** The leg and the turn that the kernel's `Swivel.order_at` gives. @param {Swivel} ruler @param {Point} goal */
function swivelToward({origin, heading, straight, sharpest, snap, movers: [{length}]}, goal) {
  const gap = apart(origin, goal)
  const spare = length - gap * Math.cos((turnBetween(heading, bearing(origin, goal)) * Math.PI) / 180)
  const turnAt = (/** @type {number} */ leg) => turnBetween(heading, bearing(ahead(origin, heading, leg), goal))
  const exact = spare > SLACK ? (length ** 2 - gap ** 2) / (2 * spare) : 0
  const leg = exact >= straight && exact <= length && Math.abs(turnAt(exact)) <= sharpest ? exact : straight
  const turn = turnAt(leg)
  return [leg, Math.abs(turn) <= sharpest + snap ? Math.max(-sharpest, Math.min(sharpest, turn)) : turn]
}

/** @param {Swivel} ruler @param {Mover} mover @param {number} wantedLeg @param {number} turn */
function flight({heading, table}, {at, length}, wantedLeg, turn) {
  const leg = Math.min(wantedLeg, length)
  const corner = ahead(at, heading, leg)
  /** @type {Point[]} */
  const points = []
  for (let step = 0; step <= Math.round(length / STEP); step++) {
    const inches = step * STEP
    const point = inches <= leg ? ahead(at, heading, inches) : ahead(corner, heading + turn, inches - leg)
    if (apart(point, nearestIn(table, point)) > SLACK) return {points, corner: inches <= leg ? point : corner, leaves: true}
    points.push(point)
  }
  return {points, corner, leaves: false}
}

/** @param {Prospect} prospect @param {Point} point @param {number} heading */
function opens({box, reach, cone, inbound, arc}, point, heading) {
  if (inbound && cone && Math.abs(turnBetween(cone[0], heading)) < 90) return false
  const target = nearestIn(box, point)
  const gap = apart(point, target)
  if (gap > reach + SLACK) return false
  if (arc && (gap <= SLACK || Math.abs(turnBetween(heading, bearing(point, target))) > arc + SLACK)) return false
  return !cone || (gap > SLACK && Math.abs(turnBetween(cone[0], bearing(target, point))) <= cone[1] + SLACK)
}

/** @param {Swivel} ruler @param {Point} point @param {number} size @returns {Measurement} */
function swivelRuler(ruler, point, size) {
  const {heading, sharpest, movers, duty} = ruler
  const [leg, turn] = swivelToward(ruler, point)
  const flights = movers.map((mover) => flight(ruler, mover, leg, turn))
  const tried = duty?.at_end ? flights[0].points.slice(-1) : flights[0].points
  const shirks = duty && !tried.some((at) => duty.points.some((goal) => apart(at, goal) <= duty.reach + SLACK))
  const refusal = Math.abs(turn) > sharpest ? `The sharpest turn is ${sharpest}°.` : shirks ? duty.text : ""
  /** @type {Map<string, string>} */
  const shots = new Map()
  /** @type {Map<string, string[]>} */
  const takers = new Map()
  let drawing = ""
  movers.forEach((mover, index) => {
    const {points, corner} = flights[index]
    const end = points[points.length - 1]
    drawing += `<path class="ruler" d="M${mover.at}L${corner}L${end}"/>`
    if (refusal) {
      drawing += cross(end, size)
      return
    }
    drawing += `<polygon class="ghost" transform="translate(${end}) rotate(${heading + turn})" points="${mover.ghost.join(" ")}"/>`
    /** @type {Map<string, [Prospect, Point]>} */
    const open = new Map()
    for (const prospect of mover.prospects) {
      const from = points.filter((at, step) => opens(prospect, at, step * STEP <= leg ? heading : heading + turn))
      // Fixed guns also bear from the corner on the new heading, even if the move ends there.
      if (prospect.arc && !flights[index].leaves && opens(prospect, corner, heading + turn)) from.push(corner)
      if (from.length) open.set(prospect.target, [prospect, from[from.length >> 1]])
    }
    for (const [prospect, from] of open.values()) {
      const to = nearestIn(prospect.box, from)
      // One line to each target, however many could fire at it.
      if (prospect.cone || !shots.has(prospect.target)) {
        shots.set(prospect.target, `<path class="shot" d="M${from}L${to}"/>${caption(to, size * 0.85, prospect.label, "shot-label")}`)
      }
      takers.set(prospect.text, [...(takers.get(prospect.text) ?? []), mover.label])
    }
  })
  const course = Math.abs(turn) < 0.5 ? "Straight ahead" : `${leg.toFixed(1)}″, then ${Math.abs(turn).toFixed(0)}° ${turn > 0 ? "right" : "left"}`
  const lines = [...takers].map(([text, names]) => `${names.length > 2 ? `${names.length} planes` : names.join(", ")} ${text}`)
  const leaving = flights.some(({leaves}) => leaves) ? ["This move leaves the table."] : []
  const notes = refusal ? [refusal] : [...leaving, ...(lines.length ? lines : ["Nothing comes in range."])]
  return {
    drawing: `<g class="${refusal ? "refused" : ""}">${drawing}${[...shots.values()].join("")}</g>`,
    refusal,
    tip: tipMarkup(refusal ? "Not allowed" : course, notes),
  }
}

export const RULERS = {straight: straightRuler, swivel: swivelRuler}
