/** @import {Box, Point} from "./types.js" */

/** @type {(a: Point, b: Point) => number} */
export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1])

/** @type {(heading: number, other: number) => number} */
export const turnBetween = (heading, other) => ((((other - heading + 180) % 360) + 360) % 360) - 180

/** @type {(low: number, value: number, high: number) => number} */
export const clamp = (low, value, high) => Math.max(low, Math.min(high, value))

/** @type {(box: Box) => Point} */
export const middleOf = (box) => [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2]

/** @type {(a: Box, b: Box) => boolean} */
export const overlap = (a, b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3]

/** @type {(outer: Box, inner: Box) => boolean} */
export const encloses = (outer, inner) => outer[0] <= inner[0] && outer[1] <= inner[1] && inner[2] <= outer[2] && inner[3] <= outer[3]

/** @param {Point[]} points @returns {Box} */
export function boxAround(points, margin = 0) {
  const xs = points.map(([x]) => x), ys = points.map(([, y]) => y)
  return [Math.min(...xs) - margin, Math.min(...ys) - margin, Math.max(...xs) + margin, Math.max(...ys) + margin]
}

/** @param {Point[]} outline @param {Point} point */
export function inside(outline, [x, y]) {
  let within = false
  outline.forEach(([ax, ay], index) => {
    const [bx, by] = outline[(index || outline.length) - 1]
    if (ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay)) within = !within
  })
  return within
}
