// The page beside a real table. The worker works out odds and rolls; the crosses on the sheets stay in this browser.

import {searchRules, showRule} from "../rules.js"
import {EngineLine, siteSettings} from "./engine_line.js"

const SECOND_TAP_MS = 700
const ROOT = new URL("..", location.href), {game = "", scenario} = document.body.dataset

/** @param {string} selector @param {ParentNode} root */
const all = (selector, root = document) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)])
const STORE = `pacific_widgets.sheets${ROOT.pathname}${game}${scenario}`
/** Those who wait for an answer, in the order of asking. @type {((reply: Record<string, string>) => void)[]} */
const waiting = []
const engine = new EngineLine(ROOT, ({resolved}) => resolved && waiting.shift()?.(resolved))
engine.load(game)
let rolledAt = -Infinity, isRolling = false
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
  const request = {game, options: siteSettings().options, resolver: form.dataset.page, inputs: Object.fromEntries(new FormData(form)), faces}
  engine.send({resolve: JSON.stringify(request)})
  const reply = await new Promise((resolve) => waiting.push(resolve))
  for (const part in reply) all(`.${part}`, form)[0].innerHTML = reply[part]
}

/** @param {HTMLFormElement} form */
const facesIn = (form) => /** @type {HTMLInputElement} */ (form.querySelector(".faces"))

/** @param {HTMLFormElement} form */
function labelRoll(form) {
  all("[name=roll]", form)[0].textContent = facesIn(form).value.trim() ? "Use my dice" : "Roll"
}

/** Faces that have been used belong to the last roll. @param {HTMLFormElement} form */
function changeInputs(form) {
  if (form.querySelector(".outcome") && facesIn(form).value === form.dataset.used) facesIn(form).value = ""
  labelRoll(form)
  ask(form)
}

/** Typed faces stay in their field, so that another tap gives the same result. @param {HTMLFormElement} form */
async function roll(form) {
  const faces = facesIn(form)
  if (!faces.value.trim() && (isRolling || performance.now() - rolledAt < SECOND_TAP_MS)) return
  rolledAt = performance.now()
  form.dataset.used = faces.value
  faces.blur() // A phone's keyboard would cover the result.
  engine.showWaiting()
  isRolling = true
  await ask(form, faces.value)
  isRolling = false
  if (faces.value && !form.querySelector(".outcome")) faces.focus()
  all(".result", form)[0].scrollIntoView({block: "nearest"})
  all(".rolling", form)[0].scrollIntoView({block: "nearest"})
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
  if (tab || rule) openTab(tab ?? "rules")
  if (tab) history.replaceState(null, "", `#${tab}`)
  if (rule) showRule(document, rule)
  if (step && form) {
    target.parentElement?.querySelector("input")?.stepUp(Number(step))
    changeInputs(form)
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
  if (field.form && !field.matches(".faces")) changeInputs(field.form)
}
document.oninput = (event) => {
  const field = /** @type {HTMLInputElement} */ (event.target)
  if (field.matches(".rule-search")) searchRules(document)
  if (field.form) labelRoll(field.form)
}
// Faces that have given a result make way for the next roll's. Too few are added to.
document.addEventListener("focusin", ({target}) => {
  if (!(target instanceof HTMLInputElement && target.matches(".faces"))) return
  if (target.form?.querySelector(".outcome")) target.select()
  else target.value &&= `${target.value.trimEnd()} `
})
document.onsubmit = (event) => {
  event.preventDefault()
  roll(/** @type {HTMLFormElement} */ (event.target))
}
// Another tab's crosses would otherwise be rubbed out by this one's next tap.
window.onstorage = ({key, newValue}) => {
  if (key !== STORE) return
  crossed = JSON.parse(newValue ?? "{}") ?? {}
  drawSheets()
}
const tabs = all("[data-tab]"), first = tabs.find(({dataset}) => `#${dataset.tab}` === location.hash) ?? tabs[0]
openTab(first.dataset.tab)
first.scrollIntoView({block: "nearest"})
drawSheets()
