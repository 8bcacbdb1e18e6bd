// Draws the rulers of scene/rulers.py under the pointer. This is only a preview: the kernel rules on the click.

import {apart, turnBetween} from "./geometry.js"
import {escaped} from "./svg.js"

const STEP = 0.02 // Inches between the points of a path that are tried.
const SLACK = 1e-6

const bearing = (a, b) => (Math.atan2(b[0] - a[0], a[1] - b[1]) * 180) / Math.PI
const nearestIn = (box, point) => point.map((value, axis) => Math.min(box[axis + 2], Math.max(box[axis], value)))

function ahead([x, y], heading, length) {
  const angle = (heading * Math.PI) / 180
  return [x + length * Math.sin(angle), y - length * Math.cos(angle)]
}

function caption([x, y], size, text, style = "") {
  return `<text class="${style}" x="${x + size}" y="${y - size / 2}" font-size="${size}">${escaped(text)}</text>`
}

function straightRuler({origin, reach, snap, ghosts}, point, size) {
  const length = apart(origin, point)
  const tooFar = length > reach * snap
  const share = length > reach && !tooFar ? reach / length : 1
  const [dx, dy] = [(point[0] - origin[0]) * share, (point[1] - origin[1]) * share]
  const outlines = tooFar ? [] : ghosts.map((ghost) => `<polygon class="ghost" points="${ghost.join(" ")}"/>`)
  const drawing = `<g class="${tooFar ? "too-far" : ""}"><path class="ruler" d="M${origin}l${dx},${dy}"/>
    <g transform="translate(${dx} ${dy})">${outlines.join("")}</g>
    ${caption(point, size, `${(length * share).toFixed(1)}″`)}</g>`
  return {drawing}
}

function swivelToward({origin, heading, straight, sharpest, snap, movers: [{length}]}, goal) {
  const gap = apart(origin, goal)
  const spare = length - gap * Math.cos((turnBetween(heading, bearing(origin, goal)) * Math.PI) / 180)
  const turnAt = (leg) => turnBetween(heading, bearing(ahead(origin, heading, leg), goal))
  const exact = spare > SLACK ? (length ** 2 - gap ** 2) / (2 * spare) : 0
  const leg = exact >= straight && exact <= length && Math.abs(turnAt(exact)) <= sharpest ? exact : straight
  const turn = turnAt(leg)
  return [leg, Math.abs(turn) <= sharpest + snap ? Math.max(-sharpest, Math.min(sharpest, turn)) : turn]
}

function flight({heading, table}, {at, length}, wantedLeg, turn) {
  const leg = Math.min(wantedLeg, length)
  const corner = ahead(at, heading, leg)
  const points = []
  for (let step = 0; step <= Math.round(length / STEP); step++) {
    const inches = step * STEP
    const point = inches <= leg ? ahead(at, heading, inches) : ahead(corner, heading + turn, inches - leg)
    if (apart(point, nearestIn(table, point)) > SLACK) return {points, corner: inches <= leg ? point : corner, leaves: true}
    points.push(point)
  }
  return {points, corner, leaves: false}
}

function opens({box, reach, cone, inbound, arc}, point, heading) {
  if (inbound && Math.abs(turnBetween(cone[0], heading)) < 90) return false
  const target = nearestIn(box, point)
  const gap = apart(point, target)
  if (gap > reach + SLACK) return false
  if (arc && (gap <= SLACK || Math.abs(turnBetween(heading, bearing(point, target))) > arc + SLACK)) return false
  return !cone || (gap > SLACK && Math.abs(turnBetween(cone[0], bearing(target, point))) <= cone[1] + SLACK)
}

function swivelRuler(ruler, point, size) {
  const {heading, sharpest, movers, duty} = ruler
  const [leg, turn] = swivelToward(ruler, point)
  const flights = movers.map((mover) => flight(ruler, mover, leg, turn))
  const tried = duty?.at_end ? flights[0].points.slice(-1) : flights[0].points
  const shirks = duty && !tried.some((at) => duty.points.some((goal) => apart(at, goal) <= duty.reach + SLACK))
  const refusal = Math.abs(turn) > sharpest ? `The sharpest turn is ${sharpest}°.` : shirks ? duty.text : ""
  const labels = new Map()
  const takers = new Map()
  let drawing = ""
  movers.forEach((mover, index) => {
    const {points, corner} = flights[index]
    const end = points.at(-1)
    drawing += `<path class="ruler" d="M${mover.at}L${corner}L${end}"/>`
    if (refusal) return
    drawing += `<polygon class="ghost" transform="translate(${end}) rotate(${heading + turn})" points="${mover.ghost.join(" ")}"/>`
    const open = new Map()
    for (const prospect of mover.prospects) {
      const from = points.filter((at, step) => opens(prospect, at, step * STEP <= leg ? heading : heading + turn))
      // Fixed guns also bear from the corner on the new heading, even if the move ends there.
      if (prospect.arc && !flights[index].leaves && opens(prospect, corner, heading + turn)) from.push(corner)
      if (from.length) open.set(prospect.target, [prospect, from[from.length >> 1]])
    }
    for (const [prospect, from] of open.values()) {
      const to = nearestIn(prospect.box, from)
      drawing += `<path class="shot" d="M${from}L${to}"/>`
      if (prospect.cone || !labels.has(prospect.target)) labels.set(prospect.target, caption(to, size * 0.85, prospect.label, "shot-label"))
      takers.set(prospect.text, [...(takers.get(prospect.text) ?? []), mover.label])
    }
  })
  const course = Math.abs(turn) < 0.5 ? "Straight ahead" : `${leg.toFixed(1)}″, then ${Math.abs(turn).toFixed(0)}° ${turn > 0 ? "right" : "left"}`
  const lines = [...takers].map(([text, names]) => `${names.join(", ")} ${text}`)
  const leaving = flights.some(({leaves}) => leaves) ? ["This move leaves the table."] : []
  const notes = refusal ? [refusal] : [...leaving, ...(lines.length ? lines : ["Nothing comes in range."])]
  return {
    drawing: `<g class="${refusal ? "too-far" : ""}">${drawing}${[...labels.values()].join("")}</g>`,
    tip: `<b>${course}</b>${notes.map((line) => `<div>${escaped(line)}</div>`).join("")}`,
  }
}

export const RULERS = {straight: straightRuler, swivel: swivelRuler}
