// What every view does with the kernel's regions of HTML: put them in place, and report what is pressed in them.

import {offerFile, showVerdict} from "./helpers.js"
import {attendToLesson} from "./lesson.js"
import {Link, Pool} from "./link.js"
import {searchRules, showRule} from "./rules.js"

const isSave = (event) => (event.ctrlKey || event.metaKey) && event.key === "s"
const isTyping = (element) => element?.matches("textarea, input:not([type]), input[type=text]")

// A held key presses once.
function dropRepeat(event) {
  const presses = event.key === "Enter" ? !event.target.matches("textarea") : event.key === " " && !event.target.matches("input, textarea")
  if (!(event.repeat && presses)) return
  event.preventDefault()
  event.stopPropagation()
}

const depthOf = (node, top) => (node === top ? 0 : 1 + depthOf(node.parentNode, top))

// Open sections stay open. A field that is being typed in stays where it is, and all around it is replaced.
function refill(region, html) {
  const opened = [...region.querySelectorAll("details")].map(({open}) => open)
  const fresh = Object.assign(document.createElement("div"), {innerHTML: html})
  let kept = region.getRootNode().activeElement
  let twin = region.contains(kept) && isTyping(kept) && fresh.querySelector(`[name="${CSS.escape(kept.name)}"][aria-label="${CSS.escape(kept.ariaLabel ?? "")}"]`)
  if (twin && twin.dataset.about === kept.dataset.about && depthOf(twin, fresh) === depthOf(kept, region)) {
    if (kept.value === kept.defaultValue && kept.value !== twin.value) kept.value = twin.value
    if (kept.defaultValue !== twin.defaultValue) kept.defaultValue = twin.defaultValue
    while (kept !== region) {
      const siblings = [...twin.parentNode.childNodes], place = siblings.indexOf(twin), parent = twin.parentNode
      for (const old of [...kept.parentNode.childNodes]) if (old !== kept) old.remove()
      kept.before(...siblings.slice(0, place))
      kept.after(...siblings.slice(place + 1))
      ;[kept, twin] = [kept.parentNode, parent]
    }
  } else region.replaceChildren(...fresh.childNodes)
  region.querySelectorAll("details").forEach((section, index) => (section.open = opened[index] ?? section.open))
}

export class Regions {
  constructor(model, frame, className) {
    this.root = document.createElement("div")
    this.root.className = className
    this.root.innerHTML = frame
    this.parts = {spots: [], places: []}
    this.painted = {}
    this.link = new Link(model, (update) => this.update(update), (silent) => this.showSilence(silent))
    this.listen()
  }

  start(model) {
    this.update(new Pool().read(model.first))
    this.link.send({do: "hello"})
  }

  find(selector) {
    return this.root.querySelector(selector)
  }

  on(name, handler) {
    this.root.addEventListener(name, handler)
  }

  send(request) {
    this.link.send(request)
  }

  listen() {
    this.on("click", (event) => {
      const {send, local, rule} = event.target.closest("button")?.dataset ?? {}
      if (send) this.send(JSON.parse(send), event)
      if (local) this[local]()
      if (rule) this.showRule(rule)
      if (event.target.matches(".notice")) event.target.innerHTML = ""
    })
    this.on("submit", (event) => {
      event.preventDefault()
      const form = event.target
      this.send({do: event.submitter?.dataset.instead ?? form.dataset.do, ...Object.fromEntries(new FormData(form))})
      if (form.elements.text) form.reset()
    })
    this.on("input", ({target}) => target.matches(".rule-search") && searchRules(this.root))
    this.on("change", ({target}) => {
      const {do: request, action, about} = target.dataset
      const value = {checkbox: target.checked, range: Number(target.value)}[target.type] ?? target.value
      if (request) this.send({do: request, value, action, about, name: target.name || undefined})
    })
    // JupyterLab must not read typing as its own shortcuts, nor take the focus back to the cell.
    this.on("keydown", (event) => isSave(event) || event.stopPropagation())
    this.root.addEventListener("keydown", dropRepeat, true)
    this.on("mousedown", (event) => event.stopPropagation())
  }

  update({parts, news, serial}) {
    Object.assign(this.parts, parts)
    // A notice can be clicked away, so it is put back even when the kernel thinks that it is unchanged.
    delete this.painted.notice
    this.paint()
    // A refused value gives way to the true one.
    if (this.parts.notice) for (const field of this.root.querySelectorAll("input[data-action]")) field.value = field.defaultValue
    if (this.parts.notice) for (const option of this.root.querySelectorAll("select[data-do] option")) option.selected = option.defaultSelected
    if (parts.quiz || parts.main) showVerdict(this.root)
    if (parts.rules) searchRules(this.root)
    if (news.download) offerFile(news.download.name, [news.download.text])
    if (serial) this.root.dataset.serial = serial
    this.root.dataset.waiting = this.link.pending.length
  }

  // The kernel's parts, with any that the page shows in their place for the moment.
  get shown() {
    return this.parts
  }

  paint() {
    const {shown} = this, focused = this.root.getRootNode().activeElement
    const hadFocus = this.root.contains(focused)
    for (const region of this.root.querySelectorAll("[data-part]")) {
      const name = region.dataset.part, html = shown[name] ?? ""
      if (html === this.painted[name] || this.isHeld(region)) continue
      refill(region, (this.painted[name] = html))
    }
    if (hadFocus && !(focused.isConnected && !focused.disabled)) this.restoreFocus(focused)
  }

  isHeld() {
    return false
  }

  restoreFocus(old) {
    const twin = [...this.root.querySelectorAll("[data-send]:enabled, [data-do]:not(form)")].find(
      ({dataset, name}) => dataset.send === old.dataset.send && dataset.do === old.dataset.do && name === old.name,
    )
    const next = twin ?? this.find("[data-autofocus]") ?? this.find(".orders .primary, .quiz .primary") ?? this.find("[tabindex]")
    next?.focus({preventScroll: true})
  }

  showRule(id) {
    showRule(this.root, id)
  }

  showSilence(silent) {
    this.find(".silence").hidden = !silent
  }
}

export function mount(regions, model, view) {
  // Lumino looks for this on the light DOM, where a shadow tree's events appear to come from. It listens on the
  // document, so the window hears each key first and can let Ctrl+S through.
  const guard = (event) => view.root.el.toggleAttribute("data-lm-suppress-shortcuts", !isSave(event))
  window.addEventListener("keydown", guard, true)
  regions.root.table = regions
  model.on("remove", () => {
    window.removeEventListener("keydown", guard, true)
    regions.link.close()
  })
  regions.start(model)
  attendToLesson(regions)
  return regions.root
}
