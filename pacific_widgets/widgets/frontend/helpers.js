// Shared by live views and exported pages.

/** @param {Event} event */
export const elementOf = (event) => /** @type {HTMLElement} */ (event.target)

/** @param {number} ms */
export const delay = (ms) => new Promise((resolve) => setTimeout(resolve, ms))

/** @param {string} name @param {string[]} pieces */
export function offerFile(name, pieces) {
  const link = document.createElement("a")
  link.download = name
  link.href = URL.createObjectURL(new Blob(pieces, {type: "application/octet-stream"}))
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), 60000)
}

/** Within its own panel only: the notebook must not move. @param {Element | null} element */
export function scrollPanelTo(element) {
  const panel = element?.closest(".now") ?? element?.closest(".quiz")
  if (!element || !panel) return
  const inner = element.getBoundingClientRect(), outer = panel.getBoundingClientRect(), lineAbove = 24
  panel.scrollTop += Math.max(0, Math.min(inner.bottom - outer.bottom, inner.top - outer.top - lineAbove))
}

/** @param {ParentNode} root */
export function showVerdict(root) {
  scrollPanelTo(root.querySelector(".verdict"))
}
