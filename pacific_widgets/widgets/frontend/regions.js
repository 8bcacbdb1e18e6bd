// What every view does with the kernel's regions of HTML: put them in place, and report what is pressed in them.

/** @import {Request, Update} from "./link.js" */
/** @import {Tips} from "./tips.js" */
import {Glossary} from "./glossary.js"
import {elementOf, offerFile, showAnswers} from "./helpers.js"
import {attendToLesson} from "./lesson.js"
import {Link, Pool} from "./link.js"
import {Morph} from "./morph.js"
import {whenGone} from "./notebook.js"
import {Hold, Repeats} from "./presses.js"
import {searchRules, showRule} from "./rules.js"
import {wordedForDevice} from "./touch_wording.js"

/** @typedef {Record<string, any>} Parts */

const INSTRUCTING = ["prompt", "hint", "notice", "story", "quiz", "battle", "tray", "legend"]

/** @param {KeyboardEvent} event */
const isSave = (event) => (event.ctrlKey || event.metaKey) && event.key === "s"

export class Regions {
  /** @type {Parts} */
  parts = {spots: [], places: [], tokens: []}
  /** The HTML that each region was last given. @type {Record<string, string>} */
  painted = {}
  /** What a button with `data-local` does, in the page alone. @type {Record<string, () => unknown>} */
  commands = {}
  /** @type {Tips | undefined} */
  tips

  /** @param {any} model Panel's. @param {string} frame @param {string} className */
  constructor(model, frame, className) {
    this.root = Object.assign(document.createElement("div"), {className, innerHTML: frame})
    this.regions = /** @type {HTMLElement[]} */ ([...this.root.querySelectorAll("[data-part]")])
    this.link = new Link(model, (update) => this.update(update), (silent) => this.showSilence(silent))
    this.glossary = new Glossary(this.root)
    this.morph = new Morph(this.root, () => this.link.pending.length > 0)
    this.hold = new Hold(this.root, () => this.paintRegions())
    this.repeats = new Repeats(this.root, () => this.settled(), () => `${this.parts.stage} ${this.shown.selected}`)
    this.listen()
  }

  /** @param {any} model */
  start(model) {
    this.update(new Pool().read(model.first))
    this.link.send({do: "hello"})
  }

  close() {
    this.hold.close()
  }

  async settled() {
    do {
      await this.link.answered()
      await this.hold.ended()
    } while (this.link.pending.length)
  }

  /** @param {string} selector Of something that is always there. */
  find(selector) {
    return /** @type {HTMLElement} */ (this.root.querySelector(selector))
  }

  /**
   * @template {keyof HTMLElementEventMap} Name
   * @param {Name} name @param {(event: HTMLElementEventMap[Name]) => unknown} handler
   */
  on(name, handler) {
    this.root.addEventListener(name, handler)
  }

  /** @param {Request} request */
  send(request) {
    this.link.send(request)
  }

  listen() {
    this.on("click", (event) => {
      const target = elementOf(event), {send, local, rule} = target.closest("button")?.dataset ?? {}
      if (send) this.send(JSON.parse(send))
      if (local) this.commands[local]()
      if (rule) this.showRule(rule)
      target.closest("[data-part=notice]")?.replaceChildren()
    })
    this.on("submit", (event) => {
      event.preventDefault()
      const form = /** @type {HTMLFormElement} */ (event.target)
      this.send({do: event.submitter?.dataset.instead ?? form.dataset.do, ...Object.fromEntries(new FormData(form))})
      if (form.elements.namedItem("text")) form.reset()
    })
    this.on("input", (event) => elementOf(event).matches(".rule-search") && searchRules(this.root))
    this.on("change", (event) => {
      const field = /** @type {HTMLInputElement} */ (event.target), {do: request, action, about} = field.dataset
      const value = {checkbox: field.checked, range: Number(field.value)}[field.type] ?? field.value
      if (request) this.send({do: request, value, action, about, name: field.name || undefined})
    })
    // JupyterLab must not read typing as its own shortcuts, nor take the focus back to the cell.
    this.on("keydown", (event) => isSave(event) || event.stopPropagation())
    this.on("mousedown", (event) => event.stopPropagation())
  }

  /** @param {Update} update */
  update({parts, news, serial}) {
    Object.assign(this.parts, parts)
    // A notice can be clicked away, so it is put back even when the kernel thinks that it is unchanged.
    delete this.painted.notice
    this.paint()
    if (this.parts.notice && !this.link.pending.length) this.morph.restoreRefused()
    if (news.download) offerFile(news.download.name, [news.download.text])
    if (serial) this.root.dataset.serial = `${serial}`
    this.root.dataset.waiting = `${this.link.pending.length}`
  }

  /** The kernel's parts, with any that the page shows in their place for the moment. */
  get shown() {
    return this.parts
  }

  paint() {
    this.paintRegions()
  }

  /** While a control is pressed, all wait: a change in one region could move another from under the pointer. */
  paintRegions() {
    if (this.hold.isOn) return
    const {shown, painted} = this, before = {...painted}, {focused} = this.morph
    const hadFocus = this.root.contains(focused)
    for (const region of this.regions) {
      const name = region.dataset.part ?? "", html = shown[name] ?? ""
      if (html === painted[name] || this.isHeld(name)) continue
      painted[name] = html
      this.morph.patch(region, INSTRUCTING.includes(name) ? wordedForDevice(html) : html)
    }
    if (hadFocus && focused instanceof HTMLElement && (!focused.isConnected || focused.matches(":disabled"))) this.restoreFocus(focused)
    this.repainted(before)
  }

  /** @param {Record<string, string>} before What the regions held. */
  repainted(before) {
    const {quiz, main, rules} = this.painted
    if (quiz !== before.quiz || main !== before.main) showAnswers(this.root)
    if (rules !== before.rules) searchRules(this.root)
    this.tips?.refresh()
  }

  /** @type {(name: string) => boolean} */
  isHeld = () => false

  /** @param {HTMLElement} old */
  restoreFocus(old) {
    const twin = old.dataset.send && `[data-send="${CSS.escape(old.dataset.send)}"]:enabled`
    for (const selector of [twin || [], "[data-autofocus]", ".orders .primary, .quiz .primary", "[tabindex]"].flat()) {
      const next = this.root.querySelector(selector)
      if (next instanceof HTMLElement) return next.focus({preventScroll: true})
    }
  }

  /** @param {string} id */
  showRule(id) {
    showRule(this.root, id)
  }

  /** @param {boolean} silent */
  showSilence(silent) {
    this.find(".silence").hidden = !silent
  }
}

/** @param {Regions} regions @param {any} model Panel's. @param {any} view Bokeh's, of that model. */
export function mount(regions, model, view) {
  // Lumino looks for this on the light DOM, where a shadow tree's events appear to come from. It listens on the
  // document, so the window hears each key first and can let Ctrl+S through.
  const guard = (/** @type {KeyboardEvent} */ event) => view.root.el.toggleAttribute("data-lm-suppress-shortcuts", !isSave(event))
  window.addEventListener("keydown", guard, true)
  Object.assign(regions.root, {table: regions})
  whenGone(model, view, (cleared) => {
    window.removeEventListener("keydown", guard, true)
    regions.close()
    regions.link.close(cleared)
  })
  regions.start(model)
  attendToLesson(regions)
}
