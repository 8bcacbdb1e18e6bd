// The page beside a real table. The server works out odds and rolls; the crosses on the sheets stay in this browser.

import {searchRules, showRule} from "./rules.js"

/** @param {string} selector @param {ParentNode} root */
const all = (selector, root = document) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)])
const STORE = `pacific_widgets.sheets${location.pathname}${document.body.dataset.scenario}`
/** How often each resolver has been asked, so that a late answer is dropped. @type {Record<string, number>} */
const asked = {}
/** @type {Record<string, number>} */
const atStart = Object.fromEntries(all("[data-sheet]").map((sheet) => [sheet.dataset.sheet, all("tr:first-child .crossed", sheet).length]))
let crossed = storedCrosses()

/** @returns {Record<string, number>} */
function storedCrosses() {
  try { return JSON.parse(localStorage.getItem(STORE) ?? "{}") ?? {} } catch { return {} }
}

function drawSheets() {
  try {
    localStorage.setItem(STORE, JSON.stringify(crossed))
  } catch {
    // With no storage, the crosses last as long as the page.
  }
  for (const sheet of all("[data-sheet]")) {
    const name = sheet.dataset.sheet ?? "", count = crossed[name] ?? atStart[name]
    for (const cell of sheet.querySelectorAll("td")) cell.className = cell.cellIndex <= count ? "crossed" : cell.cellIndex === count + 1 ? "current" : ""
  }
}

/** @param {HTMLFormElement} form @param {string} [faces] */
async function ask(form, faces) {
  const {page = ""} = form.dataset, number = (asked[page] = (asked[page] ?? 0) + 1)
  const body = JSON.stringify({resolver: page, inputs: Object.fromEntries(new FormData(form)), faces})
  const reply = await fetch(location.pathname, {method: "POST", body}).then((answer) => answer.json()).catch(
    () => ({chances: "", result: '<p class="notice" role="alert">The computer that serves this page is not answering.</p>'}),
  )
  if (number === asked[page]) for (const part in reply) all(`.${part}`, form)[0].innerHTML = reply[part]
}

/** @param {string | undefined} name */
function openTab(name) {
  for (const tab of all("[data-tab]")) tab.ariaPressed = String(tab.dataset.tab === name)
  for (const page of all("[data-page]")) page.hidden = page.dataset.page !== name
  const form = [...document.forms].find(({hidden}) => !hidden)
  if (form && !all(".chances", form)[0].innerHTML) ask(form)
}

document.onclick = (event) => {
  const target = /** @type {HTMLElement} */ (event.target), form = target.closest("form")
  const {tab, step, rule, clear} = target.dataset, sheet = target.closest("[data-sheet]")?.getAttribute("data-sheet")
  if (tab || rule) openTab(tab ?? "_rules")
  if (rule) showRule(document, rule)
  if (step && form) {
    target.parentElement?.querySelector("input")?.stepUp(Number(step))
    ask(form)
  }
  if (clear !== undefined && confirm("Rub out every cross?")) crossed = {}
  if (sheet && target instanceof HTMLTableCellElement && target.matches("td")) {
    const isLastCross = (crossed[sheet] ?? atStart[sheet]) === target.cellIndex
    crossed[sheet] = isLastCross ? target.cellIndex - 1 : target.cellIndex
  }
  drawSheets()
}
document.onchange = (event) => {
  const field = /** @type {HTMLInputElement} */ (event.target)
  if (field.form && !field.matches(".faces")) ask(field.form)
}
document.oninput = ({target}) => target instanceof Element && target.matches(".rule-search") && searchRules(document)
document.onsubmit = (event) => {
  event.preventDefault()
  const form = /** @type {HTMLFormElement} */ (event.target), faces = /** @type {HTMLInputElement} */ (form.querySelector(".faces"))
  ask(form, faces.value).then(() => form.querySelector(".outcome") && (faces.value = ""))
}
// Another tab's crosses would otherwise be rubbed out by this one's next tap.
window.onstorage = ({key, newValue}) => {
  if (key !== STORE) return
  crossed = JSON.parse(newValue ?? "{}") ?? {}
  drawSheets()
}
openTab(all("[data-tab]")[0].dataset.tab)
drawSheets()
