/** @import {Shape} from "./types.js" */

/** @type {(text: string) => string} */
export const escaped = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`)

/** @param {string} className @returns {SVGGElement} */
export function svgGroup(className) {
  const group = document.createElementNS("http://www.w3.org/2000/svg", "g")
  group.setAttribute("class", className)
  return group
}

/** @type {WeakMap<Element, string>} */
const lastMarkup = new WeakMap()

/** Leaves the element alone if it already shows this. @param {Element} element @param {string} markup */
export function setMarkup(element, markup) {
  if ((lastMarkup.get(element) ?? "") === markup) return
  element.innerHTML = markup
  lastMarkup.set(element, markup)
}

/** @param {Shape[]} shapes */
export function shapesMarkup(shapes) {
  return shapes.map(([points, stroke, width, dashed, fill, opacity]) => {
    const line = stroke ? `stroke="${escaped(stroke)}" stroke-width="${width}"${dashed ? ' stroke-dasharray="5 4"' : ""}` : ""
    const tag = opacity === undefined ? "polyline" : "polygon"
    return `<${tag} points="${points}" fill="${escaped(fill ?? "none")}" fill-opacity="${opacity ?? 1}" ${line}/>`
  }).join("")
}
