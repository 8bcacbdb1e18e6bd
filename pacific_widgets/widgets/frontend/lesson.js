// What lessons, their editor and drills need of a live page.

/** @import {Regions} from "./regions.js" */
import {elementOf} from "./helpers.js"

const TYPING_MS = 300

/** A field reports its text only when it is left, and a closed tab is never left. @param {Regions} view */
function draftAsTyped(view) {
  let timer = 0
  function stop() {
    clearTimeout(timer)
    timer = 0
  }
  view.on("change", stop)
  view.on("input", (event) => {
    const field = /** @type {HTMLInputElement} */ (event.target)
    if (timer || !("drafted" in field.dataset)) return
    timer = window.setTimeout(() => {
      stop()
      view.link.send({do: "typing", request: field.dataset.do, name: field.name, value: field.value, about: field.dataset.about})
    }, TYPING_MS)
  })
}

/** @param {Regions} view */
export function attendToLesson(view) {
  draftAsTyped(view)
  // The next learner must not find the last one's name.
  view.on("submit", (event) => {
    const form = elementOf(event)
    if (form instanceof HTMLFormElement && form.matches(".signature")) form.reset()
  })
}
