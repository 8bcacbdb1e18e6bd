// The teacher's page. The secret is after the # of its address, which a browser sends to nobody.
import {delay, offerFile} from "../helpers.js"
import {byId, counted, make} from "./elements.js"
import {Grid, RESULTS, having, signOf, solvedBy} from "./grid.js"
import {drawTask} from "./task_panel.js"
import {showWayIn} from "./way_in.js"

/** @typedef {import("./grid.js").Shown} Shown */
/**
 * @typedef {object} Overview
 * @property {string} title @property {string} link @property {boolean} letsPhonesIn @property {string} failure
 * @property {string} classId @property {string} currentClass @property {{id: string, began: number, learners: number}[]} classes
 * @property {import("./grid.js").Column[]} columns @property {import("./grid.js").Row[]} rows
 */

const PAUSE = 1000, PATIENCE = 30000, LONGEST_PRESS = 800, MOST_HARD = 3
const OUT_OF_TOUCH = "The class’s command is not answering. Start it again, and this page will carry on. The phones keep their answers until then."

class Refused extends Error {}

/** @param {string} id */
const menu = (id) => /** @type {HTMLSelectElement} */ (byId(id))

/** An open list would close if it were drawn again. @param {HTMLSelectElement} select @param {[string, string][]} options @param {string} value */
function offer(select, options, value) {
  select.hidden = options.length < 2
  if (select.dataset.options !== JSON.stringify(options)) select.replaceChildren(...options.map(([value, text]) => make("option", {value}, text)))
  select.dataset.options = JSON.stringify(options)
  if (select.value !== value) select.value = value
}

/** @param {string} words */
function warn(words) {
  byId("trouble").hidden = !words
  if (byId("trouble").textContent !== words) byId("trouble").textContent = words
}

class TeachersPage {
  /** The class on show. None means whichever is being held. */
  classId = ""
  course = ""
  heard = ""
  /** @type {Overview | null} */
  overview = null
  /** @type {{key: string, drawn: number, asked: string, detail: import("./task_panel.js").Detail | null} | null} */
  picked = null
  isAsking = false
  /** A button that was drawn again under a finger would lose its click. */
  pressedUntil = 0
  grid = new Grid(byId("grid"), (column) => this.pick(column))

  constructor() {
    byId("key").append(...["1", "s", "x", "-"].map((letter) => make("li", {}, signOf(letter), RESULTS[letter].words)))
    byId("tasks").onclick = () => this.trying(() => this.download("tasks"))
    byId("rules").onclick = () => this.trying(() => this.download("rules"))
    byId("begin").onclick = () => confirm("Begin a new class? This one’s results are kept, and each phone will ask for a name again.") && this.hold("")
    byId("resume").onclick = () => this.hold(this.classId)
    menu("sorting").onchange = () => this.draw()
    menu("courses").onchange = () => {
      this.course = menu("courses").value
      this.draw()
    }
    menu("classes").onchange = () => {
      this.classId = menu("classes").value
      this.trying(() => this.refresh())
    }
    addEventListener("pointerdown", () => (this.pressedUntil = performance.now() + LONGEST_PRESS))
    addEventListener("click", () => (this.pressedUntil = 0), true)
    addEventListener("keydown", ({key}) => key === "Escape" && this.pick(null))
  }

  /** @param {string} path @param {Record<string, string>} [query] @param {string} [method] */
  async ask(path, query = {}, method = "GET") {
    const headers = {Authorization: `Bearer ${encodeURIComponent(location.hash.slice(1))}`}
    const reply = await fetch(`class/${path}?${new URLSearchParams({class: this.classId, ...query})}`, {method, headers, signal: AbortSignal.timeout(PATIENCE)})
    if (reply.status === 403) throw new Refused((await reply.json()).refusal)
    if (!reply.ok) throw new Error(reply.statusText)
    return reply
  }

  /** @param {() => Promise<void>} work */
  async trying(work) {
    try {
      await work()
    } catch (error) {
      warn(error instanceof Refused ? error.message : OUT_OF_TOUCH)
    }
  }

  async follow() {
    for (;;) {
      await this.trying(() => this.refresh())
      await delay(PAUSE)
    }
  }

  async refresh() {
    const wanted = this.classId, heard = await (await this.ask("overview")).text()
    if (wanted !== this.classId) return
    if (heard !== this.heard) {
      this.heard = heard
      this.overview = JSON.parse(heard)
      this.drawNews()
    }
    warn(this.overview?.failure ?? "")
    this.askAboutTask()
  }

  /** @param {string} classId None begins a new one. */
  hold(classId) {
    this.trying(async () => {
      await this.ask("classes", {class: classId}, "POST")
      this.classId = ""
      await this.refresh()
    })
  }

  /** @param {string} by */
  async download(by) {
    const text = await (await this.ask(`${by}.csv`)).text() // Reading it drops the mark that Excel needs.
    offerFile(`class-${by}-${new Date().toLocaleDateString("sv")}.csv`, ["\ufeff", text])
  }

  /** @param {Shown | null} column */
  pick(column) {
    this.picked = column && {key: column.key, drawn: 0, asked: "", detail: null}
    this.draw()
    this.askAboutTask()
    byId("grid").querySelector("[aria-pressed=true]")?.scrollIntoView({block: "nearest", inline: "nearest"})
    if (column) byId("task").focus({preventScroll: true})
    else byId("grid").parentElement?.focus({preventScroll: true})
  }

  /** One question at a time, since replaying a puzzle takes a while. */
  async askAboutTask() {
    const {picked, overview} = this, column = overview?.columns.find(({key}) => key === picked?.key)
    const asked = JSON.stringify([overview?.classId, column, picked?.drawn, overview?.rows.map(({label}) => label)])
    if (!picked || !column || picked.asked === asked || this.isAsking) return
    this.isAsking = true
    await this.trying(async () => {
      picked.detail = await (await this.ask("task", {key: picked.key, drawn: String(picked.drawn)})).json()
      picked.asked = asked
      this.drawNews()
    })
    this.isAsking = false
  }

  drawNews() {
    if (performance.now() < this.pressedUntil) this.heard = "" // It will be drawn when it is next heard.
    else this.draw()
  }

  draw() {
    if (!this.overview) return
    const {title, classId, currentClass, classes, rows} = this.overview
    byId("title").textContent = title
    showWayIn(this.overview)
    byId("count").textContent = counted(rows.length, "learner")
    byId("tools").hidden = false
    byId("earlier").hidden = classId === currentClass
    byId("empty").hidden = rows.length > 0
    byId("results").hidden = rows.length === 0
    for (const id of ["tasks", "rules", "begin"]) byId(id).toggleAttribute("disabled", rows.length === 0)
    const when = (/** @type {number} */ began) => new Date(began * 1000).toLocaleString([], {dateStyle: "medium", timeStyle: "short"})
    offer(menu("classes"), classes.map(({id, began}, n) => [id, `Class ${n + 1}, ${when(began)}`]), classId)
    this.drawResults(this.overview)
  }

  /** @param {Overview} overview */
  drawResults({columns: all, rows}) {
    const courses = [...new Set(all.map(({course}) => course))]
    const course = courses.includes(this.course) ? this.course : courses[0]
    offer(menu("courses"), courses.map((each) => [each, each]), course)
    const columns = all.flatMap((column, index) => (column.course === course ? [{...column, index}] : [])).map((column, n) => ({...column, number: n + 1}))
    const sorted = menu("sorting").value === "behind" ? rows.toSorted((a, b) => solvedBy(a, columns) - solvedBy(b, columns)) : rows
    const {picked} = this, column = rows.length ? columns.find(({key}) => key === picked?.key) : undefined
    this.grid.draw(columns, sorted, column?.key ?? "")
    this.drawHardest(columns, rows)
    byId("task").hidden = !column
    if (!picked || !column) return
    const draw = (/** @type {number} */ drawn) => {
      picked.drawn = drawn
      this.askAboutTask()
    }
    drawTask(byId("task"), column, rows, picked.detail, {close: () => this.pick(null), draw})
  }

  /** @param {Shown[]} columns @param {import("./grid.js").Row[]} rows */
  drawHardest(columns, rows) {
    const missed = columns.map((column) => ({column, count: having(rows, column, "sx").length})).filter(({count}) => count)
    const buttons = missed.sort((a, b) => b.count - a.count).slice(0, MOST_HARD).map(({column, count}) => {
      const share = make("small", {}, `${count} of ${having(rows, column, "1sx").length} missed it at first`)
      return make("button", {onclick: () => this.pick(column)}, `${column.number}. ${column.title}`, share)
    })
    const lead = make("p", {}, make("b", {}, buttons.length ? "Most missed" : ""), make("small", {}, "Press any task to see its board and what went wrong."))
    const fresh = make("div", {}, lead, ...buttons)
    if (fresh.textContent !== byId("hardest").textContent) byId("hardest").replaceChildren(...fresh.childNodes)
  }
}

new TeachersPage().follow()
