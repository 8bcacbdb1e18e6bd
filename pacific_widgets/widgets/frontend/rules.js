// Searches the rules, and finds the one that a "why" cites. `root` holds one rulebook.

export function searchRules(root) {
  const box = root.querySelector(".rule-search")
  if (!box) return
  const words = box.value.toLowerCase().split(/\s+/).filter(Boolean)
  const rules = [...root.querySelectorAll(".rulebook .rule")]
  const holds = (element) => words.every((word) => element.textContent.toLowerCase().includes(word))
  for (const rule of rules) {
    rule.hidden = !holds(rule)
    rule.style.order = words.length && holds(rule.firstElementChild) ? -1 : 0
    rule.classList.remove("cited")
  }
  const found = rules.filter((rule) => !rule.hidden).length
  root.querySelector(".rule-count").textContent = words.length ? `${found} of ${rules.length}` : ""
}

export function showRule(root, id) {
  root.querySelector(".rule-search").value = ""
  searchRules(root)
  const rule = root.querySelector(`.rulebook [data-id="${CSS.escape(id)}"]`)
  if (!rule) return
  rule.classList.add("cited")
  const book = rule.closest(".rulebook")
  book.scrollTop += rule.getBoundingClientRect().top - book.getBoundingClientRect().top - 8
}
