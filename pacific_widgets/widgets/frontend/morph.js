// Patches a region in place. Elements that are still wanted stay, and with them the focus, caret, scroll and open lists.

const FIELDS = "input, select, textarea"
const NAMING = ["name", "type", "data-do", "data-action", "data-about", "data-local", "data-id", "data-sheet"]

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/** @param {Field} field */
const isTick = (field) => field.type === "checkbox" || field.type === "radio"

/** @param {Field} field */
function valueOf(field) {
  return isTick(field) ? String(/** @type {HTMLInputElement} */ (field).checked) : field.value
}

/** What the kernel drew in it. @param {Field} field */
function drawnValueOf(field) {
  if (field instanceof HTMLSelectElement) return ([...field.options].find((each) => each.defaultSelected) ?? field.options[0])?.value ?? ""
  return isTick(field) ? String(field.hasAttribute("checked")) : field.defaultValue
}

/** @param {Field} field @param {string} value */
function setValue(field, value) {
  if (valueOf(field) === value) return // Or the caret would jump.
  if (isTick(field)) Object.assign(field, {checked: value === "true"})
  else field.value = value
}

/** Two nodes may stand for each other only if this is the same. A box is known by the first field in it. @param {Node} node @returns {string} */
function kindOf(node) {
  if (!(node instanceof HTMLElement)) return node.nodeName
  const field = node.querySelector(FIELDS)
  return [node.nodeName, ...NAMING.map((name) => node.getAttribute(name)), field && kindOf(field)].join()
}

/**
 * From the surest to the loosest. A button with other words and another order is another button, and gets none of the focus.
 * @type {((node: Node) => string | null)[]}
 */
const LIKENESSES = [
  (node) => (node instanceof HTMLButtonElement ? (node.dataset.send ?? null) : node.textContent),
  (node) => (node instanceof HTMLDetailsElement ? (node.firstElementChild?.textContent ?? null) : node.textContent),
  (node) => (node instanceof HTMLButtonElement ? null : ""),
]

/** @param {ChildNode[]} olds @param {ChildNode[]} wanted @returns {Map<ChildNode, ChildNode>} The old node for each wanted one that has any. */
function pairUp(olds, wanted) {
  const pairs = new Map(), spare = new Set(olds), kinds = new Map([...olds, ...wanted].map((node) => [node, kindOf(node)]))
  for (const likeness of LIKENESSES) {
    /** @type {Map<string, ChildNode[]>} */
    const alike = new Map()
    for (const old of spare) {
      const like = likeness(old), key = `${kinds.get(old)} ${like}`
      if (like !== null && !alike.get(key)?.push(old)) alike.set(key, [old])
    }
    for (const node of wanted) {
      const old = pairs.has(node) ? undefined : alike.get(`${kinds.get(node)} ${likeness(node)}`)?.shift()
      if (!old) continue
      pairs.set(node, old)
      spare.delete(old)
    }
  }
  return pairs
}

export class Morph {
  /** Fields with input that they have not yet reported. @type {WeakSet<EventTarget>} */
  unreported = new WeakSet()
  /** Whether the kernel drew each section open. @type {WeakMap<Element, boolean>} */
  drawnOpen = new WeakMap()

  /** @param {HTMLElement} root @param {() => boolean} isWaiting Whether the kernel has yet to hear of a change. */
  constructor(root, isWaiting) {
    this.root = root
    this.isWaiting = isWaiting
    root.addEventListener("input", ({target}) => target && this.unreported.add(target))
    root.addEventListener("change", ({target}) => target && this.unreported.delete(target))
  }

  get focused() {
    return /** @type {Document | ShadowRoot} */ (this.root.getRootNode()).activeElement
  }

  /** @param {Element} region @param {string} html */
  patch(region, html) {
    const fresh = Object.assign(document.createElement("div"), {innerHTML: html})
    for (const section of fresh.querySelectorAll("details")) this.drawnOpen.set(section, section.open)
    this.patchChildren(region, fresh)
  }

  /** A value that the kernel has refused gives way to the true one. Text is left, to be put right. */
  restoreRefused() {
    const fields = this.root.querySelectorAll("input[data-action], :is(select, [type=checkbox], [type=range])[data-do]")
    for (const field of /** @type {NodeListOf<Field>} */ (fields)) if (!this.isTypedIn(field)) setValue(field, drawnValueOf(field))
  }

  /** @param {Field} field */
  isTypedIn(field) {
    return field === this.focused && this.unreported.has(field)
  }

  /** @param {Element} parent @param {Element} fresh */
  patchChildren(parent, fresh) {
    const olds = [...parent.childNodes], wanted = [...fresh.childNodes], {focused} = this
    if (!olds.length || !wanted.length) return parent.replaceChildren(...wanted)
    const pairs = pairUp(olds, wanted), kept = new Set(pairs.values())
    for (const old of olds) if (!kept.has(old)) old.remove()
    let next = parent.firstChild
    for (const node of wanted) {
      const old = pairs.get(node)
      // To move an element is to take its focus away, so the others move around that one.
      if (old && (old === next || old.contains(focused))) next = old.nextSibling
      else parent.insertBefore(old ?? node, next)
      if (old) this.patchNode(old, node)
    }
  }

  /** @param {ChildNode} old @param {ChildNode} fresh */
  patchNode(old, fresh) {
    if (!(old instanceof HTMLElement && fresh instanceof HTMLElement)) {
      if (!old.isEqualNode(fresh)) old.replaceWith(fresh)
    } else if (old.matches(FIELDS)) {
      this.patchField(/** @type {Field} */ (old), /** @type {Field} */ (fresh))
    } else if (!old.isEqualNode(fresh) || old.querySelector(FIELDS)) {
      if (old instanceof HTMLDetailsElement && fresh instanceof HTMLDetailsElement) {
        const drawn = fresh.open
        if (drawn === this.drawnOpen.get(old)) fresh.open = old.open
        this.drawnOpen.set(old, drawn)
      }
      patchAttributes(old, fresh)
      this.patchChildren(old, fresh)
    }
  }

  /** @param {Field} old @param {Field} fresh */
  patchField(old, fresh) {
    const value = valueOf(old), before = drawnValueOf(old), drawn = drawnValueOf(fresh)
    // A field with a request of its own tells the kernel at once. Any other waits for its form to be sent.
    const isAhead = value !== before && ("do" in old.dataset ? this.isWaiting() : drawn === before)
    const stillOffered = !(fresh instanceof HTMLSelectElement) || [...fresh.options].some((each) => each.value === value)
    const wanted = (this.isTypedIn(old) || isAhead) && stillOffered ? value : drawn
    if (old instanceof HTMLTextAreaElement && old.style.height) fresh.style.height = old.style.height // As it was dragged.
    patchAttributes(old, fresh)
    this.patchChildren(old, fresh)
    setValue(old, wanted)
  }
}

/** @param {Element} old @param {Element} fresh */
function patchAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name)
  for (const {name, value} of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value)
}
