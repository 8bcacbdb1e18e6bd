// An exported lesson. Every board and every answer was worked out beforehand; this only shows and compares them.

const lesson = JSON.parse(document.getElementById("lesson").textContent)
const find = (selector) => document.querySelector(selector)
const picture = find(".picture"), slider = find("[type=range]"), signature = find(".signature")
const STORE = "pacific_widgets.progress"
const picks = lesson.steps.map(() => new Set()), checked = new Set()
let index = 0, view, held, progress = {name: "", waiting: [], signed: {}}

// Answers wait until somebody downloads them, and then join that name's, so a machine can be shared.
function joined(answers, more) {
  const isNew = (answer) => !answers.some((each) => ["game", "lesson", "question"].every((key) => each[key] === answer[key]))
  return [...answers, ...more.filter(isNew)]
}

// A browser may refuse storage to a page that is opened from a file. Progress then lasts as long as the page.
function keepProgress(change) {
  try { progress = JSON.parse(localStorage.getItem(STORE)) ?? progress } catch {}
  change()
  try { localStorage.setItem(STORE, JSON.stringify(progress)) } catch {}
}

function paragraph(text) {
  return Object.assign(document.createElement("p"), {textContent: text})
}

function marked(question) {
  const picked = picks[index]
  const wrong = question.choices.filter(({word, right}) => !right && picked.has(word))
  const missed = question.choices.filter(({word, right}) => right && !picked.has(word))
  const faults = [...wrong, ...missed.slice(0, question.several ? Infinity : wrong.length)]
  const told = faults.length || question.several ? faults : question.choices.filter(({word}) => picked.has(word))
  const rules = wrong.length ? [...new Set(wrong.map(({rule}) => rule || question.rule))] : [question.rule]
  return {correct: !faults.length, reasons: told.map(({reason}) => reason).filter(Boolean), rules}
}

function check(question) {
  const {correct, rules} = marked(question)
  checked.add(index)
  const titles = rules.map((rule) => question.rules[rule].title)
  const answer = {game: lesson.game, lesson: lesson.title, question: question.key, rules: titles, correct}
  keepProgress(() => (progress.waiting = joined(progress.waiting, [answer])))
}

function pick(word) {
  const {question} = lesson.steps[index], picked = picks[index]
  checked.delete(index)
  if (!question.several) picked.clear()
  if (!picked.delete(word)) picked.add(word)
  if (!question.several) check(question)
  drawQuestion()
}

function drawQuestion() {
  const {question} = lesson.steps[index], quiz = find(".quiz")
  const focused = quiz.contains(document.activeElement) && document.activeElement.dataset.send
  quiz.innerHTML = question?.html ?? ""
  find("[data-go='1']").classList.toggle("primary", !question || checked.has(index))
  if (!question) return
  const chosen = question.choices.filter(({word}) => picks[index].has(word))
  if (!question.listed) find(".choices").append(paragraph(chosen.map(({label}) => label).join(", ")))
  for (const button of quiz.querySelectorAll("[data-send]")) {
    if (button.ariaPressed) button.ariaPressed = picks[index].has(JSON.parse(button.dataset.send).word)
    if (button.dataset.send === focused) button.focus()
  }
  picture.lastChild.innerHTML = chosen.flatMap(({outlines}) => outlines)
    .map((outline) => `<polygon class="picked" points="${outline.join(" ")}"/>`).join("")
  if (!checked.has(index)) return
  const {correct, reasons, rules} = marked(question), more = reasons.length - lesson.mostReasons
  const verdict = Object.assign(document.createElement("div"), {className: `verdict ${correct ? "right" : "wrong"}`, role: "status"})
  verdict.innerHTML = `<p><b>${correct ? "✓ Right." : "✗ Not quite."}</b></p>`
  verdict.append(...[...reasons.slice(0, lesson.mostReasons), ...(more > 0 ? [`And ${more} more.`] : [])].map(paragraph))
  quiz.append(verdict)
  quiz.insertAdjacentHTML("beforeend", question.working || rules.map((rule) => question.rules[rule].html).join(""))
  showVerdict(document)
}

function look(box) {
  const [left, top, right, bottom] = view = box
  picture.setAttribute("viewBox", `${left} ${top} ${right - left} ${bottom - top}`)
}

function zoom(factor) {
  const {bounds} = lesson.steps[index]
  const halves = [0, 1].map((axis) => (view[axis + 2] - view[axis]) / 2 / factor)
  if (!factor || halves[0] * 2 >= bounds[2] - bounds[0]) return look(bounds)
  look([0, 1, 2, 3].map((edge) => (view[edge % 2] + view[edge % 2 + 2]) / 2 + (edge < 2 ? -1 : 1) * halves[edge % 2]))
}

function go(to) {
  const before = view && lesson.steps[index]
  index = Math.max(0, Math.min(lesson.steps.length - 1, to))
  const step = lesson.steps[index]
  find(".status").textContent = `Step ${index + 1} of ${lesson.steps.length}`
  find(".prompt").textContent = step.title
  find(".story").innerHTML = step.story
  find(".board").style.background = step.backdrop
  for (const part of ["tray", "strips"]) find(`.${part}`).innerHTML = lesson.pool[step[part]]
  let drawing = ""
  for (let run = 0; run < step.drawing.length; run += 2) drawing += lesson.pool.slice(...step.drawing.slice(run, run + 2)).join("")
  picture.innerHTML = `${drawing}<g></g>`
  if (!before || `${[before.look, before.bounds]}` !== `${[step.look, step.bounds]}`) look(step.look ?? step.bounds)
  const log = find(".log"), recent = lesson.steps.slice(Math.max(0, index - 30), index + 1)
  log.innerHTML = recent.map((each) => `<div class="${each === step ? "latest" : ""}">${each.log}</div>`).join("")
  slider.value = index
  find("[data-go='-1']").disabled = index === 0
  find("[data-go='1']").disabled = index === lesson.steps.length - 1
  drawQuestion()
  openTab("Play")
}

function openTab(name) {
  for (const tab of document.querySelectorAll("[data-tab]")) tab.ariaSelected = tab.dataset.tab === name
  for (const page of document.querySelectorAll("[data-page]")) page.hidden = page.dataset.page !== name
  find(".log").scrollTop = find(".log").scrollHeight
}

function pointAt({clientX, clientY}) {
  const {x, y} = new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM().inverse())
  return [x, y]
}

picture.onpointerdown = (event) => (held = {start: pointAt(event), x: event.clientX, y: event.clientY})
picture.onpointerleave = () => (held = null)
picture.onpointermove = (event) => {
  if (!held || !(held.moved ||= Math.hypot(event.clientX - held.x, event.clientY - held.y) > 6)) return
  const now = pointAt(event)
  if (view !== lesson.steps[index].bounds) look(view.map((edge, n) => edge + held.start[n % 2] - now[n % 2]))
}
picture.onpointerup = () => {
  const {question} = lesson.steps[index]
  const under = held && !held.moved && question?.several &&
    question.choices.findLast(({outlines}) => outlines.some((outline) => inside(outline, held.start)))
  held = null
  if (under) pick(under.word)
}
document.onclick = ({target}) => {
  const data = target.closest("button")?.dataset ?? {}, request = JSON.parse(data.send ?? "{}")
  if (data.go) go(index + Number(data.go))
  if (data.zoom) zoom(Number(data.zoom))
  if (data.tab || data.rule) openTab(data.tab ?? "Rules")
  if (data.rule) showRule(document, data.rule)
  if (request.do === "pick") pick(request.word)
  if (request.do === "check") check(lesson.steps[index].question), drawQuestion()
}
document.onkeydown = ({key, target}) => target.matches("input") || ({ArrowLeft: -1, ArrowRight: 1}[key] && go(index + (key === "ArrowLeft" ? -1 : 1)))
find(".rule-search").oninput = () => searchRules(document)
slider.max = lesson.steps.length - 1
slider.oninput = () => go(Number(slider.value))
signature.hidden = !lesson.steps.some((step) => step.question)
signature.onsubmit = (event) => {
  event.preventDefault()
  const name = signature.learner.value.trim().replace(/\s+/g, " "), key = `by ${name.toLowerCase()}`
  if (!name) return signature.reset()
  keepProgress(() => {
    progress.signed[key] = joined(progress.signed[key] ?? [], progress.waiting)
    Object.assign(progress, {name, waiting: []})
  })
  const text = JSON.stringify({...lesson.empty, name, answers: progress.signed[key]}, null, 1)
  offerFile(`${name.replace(/[^\p{L}\p{N}]+/gu, "_")}.progress.json`, [text])
}
keepProgress(() => (signature.learner.value = progress.name))
go(0)
