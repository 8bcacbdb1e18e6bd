// What lessons, their editor and drills need of the page, live or exported.

const SECOND_CLICK_MS = 300
const SECOND_CLICK_PIXELS = 6
const TYPING_MS = 300
const LESSON_CONTROLS = `.quiz, .offer, .signature, [data-part=editor], [data-part=footer],
  :is([data-mode=lesson], [data-mode=editor]) .timeline`
const STEPPING = `[data-go], .timeline :is([data-send*=back], [data-send*='"next"'], [data-send*=undo], [data-send*=redo])`

/**
 * Drops the second half of a double click, whatever the first has put beneath the pointer.
 * @param {HTMLElement} root
 * @param {() => boolean} togglesOnBoard Whether a second click on the board would take back the first.
 */
export function ignoreSecondClicks(root, togglesOnBoard) {
  /** @type {{event: MouseEvent, label: string, stepping: boolean} | null} */
  let first = null

  /** @param {MouseEvent} event */
  function isSecond(event) {
    if (!first) return false
    const {timeStamp, clientX, clientY} = first.event
    const soon = event.detail > 1 || event.timeStamp - timeStamp < SECOND_CLICK_MS
    return soon && Math.hypot(event.clientX - clientX, event.clientY - clientY) < SECOND_CLICK_PIXELS
  }

  /** @param {Event} event */
  function drop(event) {
    event.preventDefault()
    event.stopImmediatePropagation()
  }

  root.addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest("button")
    if (!button) return
    // A key's click has no place, so only its button tells a second press from a new one.
    const label = event.detail ? "" : button.textContent ?? ""
    if (isSecond(event) && first?.label === label) {
      if (first.stepping) first = null // Somebody who clicks on and on wants to step through quickly.
      return drop(event)
    }
    const guarded = button.closest(LESSON_CONTROLS) && event.detail < 3
    first = guarded ? {event, label, stepping: button.matches(STEPPING)} : null
  }, true)

  root.addEventListener("mousedown", (event) => {
    if (isSecond(event) && /** @type {Element} */ (event.target).matches("select, [type=range]")) drop(event)
  }, true)

  root.addEventListener("pointerdown", (event) => {
    const target = /** @type {Element} */ (event.target)
    if (!target.closest(".board") || target.closest("button")) return
    if (isSecond(event)) return drop(event)
    first = togglesOnBoard() ? {event, label: "", stepping: false} : null
  }, true)
}

/**
 * A field reports its text only when it is left, and a closed tab is never left.
 * @param {Regions} view
 */
function draftAsTyped(view) {
  let timer = 0
  function stop() {
    clearTimeout(timer)
    timer = 0
  }
  view.root.addEventListener("change", stop)
  view.root.addEventListener("input", (event) => {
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
  if (!view.parts.teaching) return
  ignoreSecondClicks(view.root, () => view.parts.mode === "lesson" || (view.parts.mode === "editor" && view.parts.highlighting))
  draftAsTyped(view)
  // The next learner must not find the last one's name.
  view.root.addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target)
    if (form.matches(".signature")) form.reset()
  })
}
