// Words reach the page only as text, since some of them are learners'.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id))

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} [properties] @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties)
  element.append(...children)
  return element
}

/** In two parts, so that a long name can be cut short, but never the number that tells namesakes apart. @param {string} label */
export function nameParts(label) {
  const [, own = label, number = ""] = label.match(/^(.*)( \(\d+\))$/) ?? []
  return [make("bdi", {}, own), number]
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`
