// Searches the rules, and finds the one that a "why" cites. `root` holds one rulebook.

/** As `holds` in engine/word_forms.py, whose rewrites the search box carries. @param {HTMLInputElement} box */
function matcherOf(box) {
  /** @type {[string, string][]} */
  const given = JSON.parse(box.dataset.rewrites ?? "[]")
  const rewrites = given.map(([pattern, replacement]) => ({pattern: new RegExp(pattern, "g"), replacement}))
  /** @type {Map<string, string>} */
  const stems = new Map()
  const stem = (/** @type {string} */ word) => {
    if (!stems.has(word)) stems.set(word, rewrites.reduce((rest, {pattern, replacement}) => rest.replace(pattern, replacement), word))
    return stems.get(word)
  }
  const words = box.value.toLowerCase().split(/\s+/).filter(Boolean)
  return (/** @type {Element | null} */ element) => {
    const text = wordsOf(element).toLowerCase()
    return words.every((word) => text.includes(word) || text.match(/[a-z]+/g)?.some((other) => stem(other) === stem(word)))
  }
}

/** Cells have no spaces between them. @param {Element | null} element @returns {string} */
function wordsOf(element) {
  const parts = element?.matches(".chart, tr") ? element.querySelectorAll(":scope > :not(.grid), th, td") : [element]
  return [...parts].map((part) => part?.textContent ?? "").join(" ")
}

/** @param {ParentNode} root */
export function searchRules(root) {
  const box = root.querySelector(".rule-search"), count = root.querySelector(".rule-count")
  if (!(box instanceof HTMLInputElement && count)) return
  const holds = matcherOf(box), searching = Boolean(box.value.trim())
  const rules = /** @type {HTMLElement[]} */ ([...root.querySelectorAll(".rulebook .rule")])
  for (const rule of rules) {
    const isTitled = searching && holds(rule.firstElementChild)
    rule.hidden = !holds(rule)
    rule.style.order = isTitled ? "-1" : "0"
    // Of a long chart, only the rows that were asked for.
    const rows = [...rule.querySelectorAll("tr[data-id]")], wanted = isTitled ? [] : rows.filter(holds)
    for (const row of rows) row.toggleAttribute("hidden", wanted.length > 0 && !wanted.includes(row))
  }
  for (const cited of root.querySelectorAll(".rulebook .cited")) cited.classList.remove("cited")
  count.textContent = searching ? `${rules.filter((rule) => !rule.hidden).length} of ${rules.length}` : ""
}

/** @param {ParentNode} root @param {string} id A rule's, or "#" and the number of a chapter. */
export function showRule(root, id) {
  const box = root.querySelector(".rule-search"), book = root.querySelector(".rulebook")
  if (!(box instanceof HTMLInputElement && book)) return
  box.value = ""
  searchRules(root)
  const rule = book.querySelector(`[data-id="${CSS.escape(id)}"]`)
  rule?.classList.add("cited")
  const shown = id.startsWith("#") ? book.querySelectorAll(":scope > h4")[Number(id.slice(1))] : rule
  if (!shown) return
  // A row is read with its chart's headings, where both fit.
  const {top, bottom} = shown.getBoundingClientRect(), start = (shown.closest(".chart") ?? shown).getBoundingClientRect().top
  book.scrollTop += Math.min(top, Math.max(start, bottom + 16 - book.clientHeight)) - book.getBoundingClientRect().top - 8
}
