// Underlines the first use of each of the game's terms in a text, and gives it a tip. The Rules tab lists them.

const EXPLAINED = ".prompt, .hint, .story, .tray, .battle, .shop, .log, .rules"
const TEXTS = ".rule, .event > summary, .steps"
const UNMARKED = "button, svg, textarea, select, h3, h4, h5, .term, .card, .die, .from, [data-tip], .rule > b:first-child, .chart td"

/** @param {string} text */
const asHtml = (text) => Object.assign(document.createElement("span"), {textContent: text}).innerHTML

export class Glossary {
  /** By the term in lower case. @type {Map<string, {term: string, tip: string}>} */
  terms = new Map()
  /** @type {RegExp | null} */
  pattern = null

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root
    this.observer = new MutationObserver((changes) => this.follow(changes))
    for (const region of root.querySelectorAll(EXPLAINED)) this.observer.observe(region, {childList: true, characterData: true, subtree: true})
    // Most entries of the log are never opened.
    root.addEventListener("toggle", ({target}) => this.markAll([/** @type {Element} */ (target)]), true)
  }

  /** @param {MutationRecord[]} changes */
  follow(changes) {
    /** @type {Set<Element>} */
    const changed = new Set()
    for (const {target, addedNodes} of changes) {
      const element = target instanceof Element ? target : target.parentElement
      if (element?.matches(".log")) for (const entry of addedNodes) entry instanceof Element && changed.add(entry)
      else if (element && !element.closest(".rule-count")) changed.add(element.closest(EXPLAINED) ?? element)
    }
    const hasNewTerms = [...changed].some((element) => element.matches(".rules")) && this.learn()
    this.markAll(hasNewTerms ? this.root.querySelectorAll(EXPLAINED) : changed)
  }

  /** @returns {boolean} Whether there are any. */
  learn() {
    this.terms.clear()
    for (const entry of this.root.querySelectorAll("[data-term]")) {
      const term = entry.getAttribute("data-term") ?? "", [title, meaning] = [...entry.children].map((part) => asHtml(part.textContent ?? ""))
      if (term) this.terms.set(term.toLowerCase(), {term, tip: `<b>${title}</b><div>${meaning}</div>`})
    }
    const longestFirst = [...this.terms.keys()].sort((one, other) => other.length - one.length)
    const choices = longestFirst.map((term) => term.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")).join("|")
    this.pattern = choices ? new RegExp(`(?<![\\w-])(${choices})(?:e?s)?(?![\\w-])`, "gi") : null
    return Boolean(choices)
  }

  /** @param {Iterable<Element>} elements */
  markAll(elements) {
    for (const element of this.pattern ? elements : []) {
      const texts = element.closest(".log, .rules") ? element.querySelectorAll(TEXTS) : [element]
      for (const text of texts) if (text.matches("summary") || !text.closest(".event:not([open])")) this.mark(text)
    }
    this.observer.takeRecords()
  }

  /** @param {Element} text */
  mark(text) {
    const marked = [...text.querySelectorAll(".term")].map((term) => term.getAttribute("data-key"))
    const used = new Set([...marked, text.getAttribute("data-term")?.toLowerCase()])
    const walker = document.createTreeWalker(text, NodeFilter.SHOW_TEXT), nodes = []
    while (walker.nextNode()) nodes.push(/** @type {Text} */ (walker.currentNode))
    for (const node of nodes.filter(({parentElement}) => !parentElement?.closest(UNMARKED))) {
      const firsts = [...node.data.matchAll(/** @type {RegExp} */ (this.pattern))].filter(([, word]) => {
        const key = word.toLowerCase(), term = this.terms.get(key)?.term
        // An abbreviation is one only in capitals: "CAP", and not "cap".
        return term && (word === term || !/[A-Z]{2}/.test(term)) && !used.has(key) && used.add(key)
      })
      for (const found of firsts.reverse()) this.underline(node, found)
    }
  }

  /** @param {Text} node @param {RegExpExecArray} found */
  underline(node, found) {
    const words = node.splitText(found.index), term = document.createElement("span"), key = found[1].toLowerCase()
    words.splitText(found[0].length)
    term.className = "term"
    Object.assign(term.dataset, {key, tip: this.terms.get(key)?.tip})
    // A summary takes the focus itself, and its terms come again inside it.
    if (!node.parentElement?.closest("summary")) term.tabIndex = 0
    words.replaceWith(term)
    term.append(words)
  }
}
