// An exported lesson. Every board and every answer was worked out beforehand; this only shows and compares them.

/** @import {Point} from "./board/types.js" */
/** @import {Answer, Entry} from "./export_progress.js" */
import {inside} from "./board/geometry.js"
import {ExportedBoard} from "./export_board.js"
import {Gradebook} from "./export_progress.js"
import {offerFile, showAnswers} from "./helpers.js"
import {Pool} from "./link.js"
import {Repeats} from "./presses.js"
import {searchRules, showRule} from "./rules.js"
import {wordedForDevice} from "./touch_wording.js"

/**
 * What publishing/lesson_page.py writes.
 * @typedef {{word: string, label: string, right: boolean, reason: string, rule: string, outlines: Point[][]}} Choice
 * @typedef {{entry: Entry, blankAnswer: Answer, html: string, working: string, rightAnswer: string, several: boolean, listed: boolean,
 *   rule: string, choices: Choice[], rules: Record<string, string>}} Question
 * @typedef {{title: string, status: string, firstOnBoard: number, story: string, log: string, question: Question | null}} Step
 * @typedef {{steps: Step[], boards: string, empty: object, mostReasons: number, longestText: number}} Lesson
 */

/** @param {string} selector @param {ParentNode} root */
const find = (selector, root = document) => /** @type {HTMLElement} */ (root.querySelector(selector))
/** @param {string} selector @param {ParentNode} root */
const findAll = (selector, root = document) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)])

/** @type {Lesson} */
const lesson = JSON.parse(find("#lesson").textContent)
const {boards} = new Pool().read(lesson.boards)
const slider = /** @type {HTMLInputElement} */ (find("[type=range]"))
const signature = /** @type {HTMLFormElement} */ (find(".signature"))
const picks = lesson.steps.map(() => new Set()), checked = new Set()
const gradebook = new Gradebook(lesson.steps.flatMap(({question}) => question?.entry ?? []))
const repeats = new Repeats(document.body)
const table = new ExportedBoard(find(".table"), repeats, pickAt)
let index = 0, learner = ""

/** @param {string} text */
function paragraph(text) {
  return Object.assign(document.createElement("p"), {textContent: text})
}

/** @param {Question} question */
function marked(question) {
  const picked = picks[index]
  const wrong = question.choices.filter(({word, right}) => !right && picked.has(word))
  const missed = question.choices.filter(({word, right}) => right && !picked.has(word))
  const faults = [...wrong, ...missed.slice(0, question.several ? Infinity : wrong.length)]
  const told = faults.length || question.several ? faults : question.choices.filter(({word}) => picked.has(word))
  const rules = wrong.length ? [...new Set(wrong.map(({rule}) => rule || question.rule))] : [question.rule]
  return {correct: !faults.length, reasons: told.map(({reason}) => reason).filter(Boolean), rules}
}

/** @param {Question} question */
function check(question) {
  checked.add(index)
  const given = question.choices.filter(({word}) => picks[index].has(word))
    .map(({label}) => [...label].slice(0, lesson.longestText).join(""))
  gradebook.note({...question.blankAnswer, correct: marked(question).correct, given})
}

/** @param {string} word */
function pick(word) {
  const {question} = lesson.steps[index], picked = picks[index]
  if (!question) return
  checked.delete(index)
  if (!question.several) picked.clear()
  if (!picked.delete(word)) picked.add(word)
  if (!question.several) check(question)
  drawQuestion()
}

function drawQuestion() {
  const {question} = lesson.steps[index], quiz = find(".quiz")
  const focused = quiz.contains(document.activeElement) && document.activeElement?.getAttribute("data-send")
  quiz.innerHTML = wordedForDevice(question?.html ?? "")
  find("[data-go='1']").classList.toggle("primary", !question || checked.has(index))
  if (!question) return
  const chosen = question.choices.filter(({word}) => picks[index].has(word))
  if (!question.listed) find(".choices").append(paragraph(chosen.map(({label}) => label).join(", ")))
  for (const button of findAll("[data-send]", quiz)) {
    if (button.ariaPressed) button.ariaPressed = String(picks[index].has(JSON.parse(button.dataset.send ?? "{}").word))
    if (button.dataset.send === focused) button.focus()
  }
  table.ring(chosen.flatMap(({outlines}) => outlines))
  if (!checked.has(index)) return showAnswers(document)
  const {correct, reasons, rules} = marked(question), more = reasons.length - lesson.mostReasons
  const verdict = Object.assign(document.createElement("div"), {className: `verdict ${correct ? "right" : "wrong"}`, role: "status"})
  verdict.innerHTML = correct ? "<p><b>✓ Right.</b></p>" : `<p><b>✗ Not quite.</b>${question.rightAnswer}</p>`
  verdict.append(...[...reasons.slice(0, lesson.mostReasons), ...(more > 0 ? [`And ${more} more.`] : [])].map(paragraph))
  const marking = Object.assign(document.createElement("div"), {className: "marking"})
  marking.append(verdict)
  marking.insertAdjacentHTML("beforeend", question.working || rules.map((rule) => question.rules[rule]).join(""))
  quiz.append(marking)
  showAnswers(document)
}

/** @param {Point} point */
function pickAt(point) {
  const {question} = lesson.steps[index]
  const under = question?.several && question.choices.findLast(({outlines}) => outlines.some((outline) => inside(outline, point)))
  if (under) pick(under.word)
}

/** @param {number} to */
function go(to) {
  const from = index
  index = Math.max(0, Math.min(lesson.steps.length - 1, to))
  const step = lesson.steps[index]
  find(".status").textContent = step.status
  find(".prompt").textContent = step.title
  find(".story").innerHTML = wordedForDevice(step.story)
  for (const part of findAll(".story, .quiz, .now")) part.scrollTop = 0
  table.show(boards[index].parts, index === from + 1 ? boards[index].playback : null)
  const log = find(".log"), recent = lesson.steps.slice(Math.max(step.firstOnBoard, index - 30), index + 1)
  log.innerHTML = recent.map((each) => `<div class="${each === step ? "latest" : ""}">${each.log}</div>`).join("")
  slider.value = String(index)
  find("[data-go='-1']").toggleAttribute("disabled", index === 0)
  find("[data-go='1']").toggleAttribute("disabled", index === lesson.steps.length - 1)
  drawQuestion()
  openTab("Play")
}

/** @param {string} name */
function openTab(name) {
  for (const tab of findAll("[data-tab]")) tab.ariaSelected = String(tab.dataset.tab === name)
  for (const page of findAll("[data-page]")) page.hidden = page.dataset.page !== name
  find(".log").scrollTop = find(".log").scrollHeight
}

/** @param {string[]} claimed */
function download(claimed) {
  const progress = {...lesson.empty, name: learner, ...gradebook.sign(learner, claimed)}
  offerFile(`${learner.replace(/[^\p{L}\p{N}]+/gu, "_")}.progress.json`, [JSON.stringify(progress, null, 1)])
  drawQuestion()
}

/** @param {string} template */
function ask(template) {
  find(".quiz").replaceChildren(/** @type {HTMLTemplateElement} */ (find(template)).content.cloneNode(true))
  find(".learner").textContent = learner
  openTab("Play")
  return /** @type {HTMLFormElement} */ (find(".claim"))
}

function offerSittings() {
  const sittings = gradebook.otherSittings()
  if (!sittings.length) return download([])
  const form = ask("#claim")
  find(".sittings", form).append(...sittings.toReversed().map(({key, answers, savedAt}) => {
    const what = [...new Set(answers.map((each) => `${each.lesson} (${each.game})`))].join(", ")
    const when = savedAt ? `, ${new Date(savedAt).toLocaleString()}` : ""
    const line = paragraph(""), label = line.appendChild(document.createElement("label"))
    const box = Object.assign(document.createElement("input"), {type: "checkbox", name: key})
    label.append(box, ` ${what}: ${answers.length} ${answers.length === 1 ? "answer" : "answers"}${when}`)
    return line
  }))
  form.onsubmit = (event) => {
    event.preventDefault()
    download([...new FormData(form).keys()])
  }
}

function nextLearner() {
  gradebook.beginSitting()
  for (const picked of picks) picked.clear()
  checked.clear()
  go(0)
}

document.onclick = ({target}) => {
  const data = /** @type {Element} */ (target).closest("button")?.dataset ?? {}
  const request = JSON.parse(data.send ?? "{}"), {question} = lesson.steps[index]
  if (data.go) go(index + Number(data.go))
  if (data.zoom === "all") table.board.camera.showAll()
  else if (data.zoom) table.board.camera.zoomBy(Number(data.zoom))
  if (data.tab || data.rule) openTab(data.tab ?? "Rules")
  if (data.rule) showRule(document, data.rule)
  if (request.do === "pick") pick(request.word)
  if (request.do === "check" && question) check(question)
  if (request.do === "check" || request.do === "cancel_claim") drawQuestion()
  if (request.do === "next_learner" || (request.do === "other_learner" && !gradebook.hasUnsignedAnswers)) nextLearner()
  if (request.do === "same_learner") gradebook.takeBack()
  if (request.do === "same_learner" || request.do === "other_learner") offerSittings()
}
document.onkeydown = ({key, target}) => {
  if (target instanceof HTMLInputElement || target === table.board.element) return
  if (key === "ArrowLeft") go(index - 1)
  if (key === "ArrowRight") go(index + 1)
}
find(".rule-search").oninput = () => searchRules(document)
slider.max = String(lesson.steps.length - 1)
slider.oninput = () => go(Number(slider.value))
signature.hidden = !lesson.steps.some((step) => step.question)
signature.onsubmit = (event) => {
  event.preventDefault()
  learner = String(new FormData(signature).get("name")).trim().replace(/\s+/g, " ")
  signature.reset()
  if (!learner) return
  const signer = gradebook.otherSigner(learner)
  if (signer) find(".signer", ask("#same-learner")).textContent = signer
  else offerSittings()
}
go(0)
