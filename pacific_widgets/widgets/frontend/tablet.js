// The page beside a real table. The server works out odds and rolls; the crosses on the sheets stay in this browser.

import {searchRules} from "./rules.js"

const all = (selector, root = document) => [...root.querySelectorAll(selector)]
const STORE = `pacific_widgets.sheets${location.pathname}${document.body.dataset.scenario}`
const asked = {}
const atStart = Object.fromEntries(all("[data-sheet]").map((sheet) => [sheet.dataset.sheet, all("tr:first-child .crossed", sheet).length]))
let crossed = {}
try { crossed = JSON.parse(localStorage.getItem(STORE)) ?? {} } catch {}

function drawSheets() {
  try { localStorage.setItem(STORE, JSON.stringify(crossed)) } catch {}
  for (const sheet of all("[data-sheet]")) {
    const count = crossed[sheet.dataset.sheet] ?? atStart[sheet.dataset.sheet]
    for (const cell of all("td", sheet)) cell.className = cell.cellIndex <= count ? "crossed" : cell.cellIndex === count + 1 ? "current" : ""
  }
}

async function ask(form, faces) {
  const {page} = form.dataset, number = (asked[page] = (asked[page] ?? 0) + 1)
  const body = JSON.stringify({resolver: page, inputs: Object.fromEntries(new FormData(form)), faces})
  const reply = await fetch(location.pathname, {method: "POST", body}).then((answer) => answer.json()).catch(
    () => ({chances: "", result: '<p class="notice" role="alert">The computer that serves this page is not answering.</p>'}),
  )
  if (number === asked[page]) for (const part in reply) form.querySelector(`.${part}`).innerHTML = reply[part]
}

function openTab(name) {
  for (const tab of all("[data-tab]")) tab.ariaPressed = tab.dataset.tab === name
  for (const page of all("[data-page]")) page.hidden = page.dataset.page !== name
  const form = document.querySelector("form:not([hidden])")
  if (form && !form.querySelector(".chances").innerHTML) ask(form)
}

document.onclick = ({target}) => {
  const {tab, step, rule, clear} = target.dataset, sheet = target.closest("[data-sheet]")?.dataset.sheet
  if (tab || rule) openTab(tab ?? "_rules")
  if (rule) showRule(document, rule)
  if (step) {
    target.parentElement.querySelector("input").stepUp(Number(step))
    ask(target.form)
  }
  if (clear !== undefined && confirm("Rub out every cross?")) crossed = {}
  if (sheet && target.matches("td")) crossed[sheet] = target.cellIndex - ((crossed[sheet] ?? atStart[sheet]) === target.cellIndex)
  drawSheets()
}
document.onchange = ({target}) => target.form && !target.matches(".faces") && ask(target.form)
document.oninput = ({target}) => target.matches(".rule-search") && searchRules(document)
document.onsubmit = (event) => {
  event.preventDefault()
  const faces = event.target.querySelector(".faces")
  ask(event.target, faces.value).then(() => event.target.querySelector(".outcome") && (faces.value = ""))
}
// Another tab's crosses would otherwise be rubbed out by this one's next tap.
window.onstorage = ({key, newValue}) => {
  if (key !== STORE) return
  crossed = JSON.parse(newValue) ?? {}
  drawSheets()
}
openTab(document.querySelector("[data-tab]").dataset.tab)
drawSheets()
