// A site's page: the front page, or the table for the link after "#/".

import {Table} from "../table.js"
import {attendToLesson} from "../lesson.js"
import {joinClass} from "./classroom.js"
import {EngineLine, onPage, showTrouble, siteSettings} from "./engine_line.js"
import {FrontPage} from "./front_page.js"
import {sharePage, sharePosition} from "./sharing.js"

/** @typedef {{link: string, savedAs: string, title: string, isGame: boolean}} Whereabouts */

const NO_FRAME = '[]\n{"pool": [], "parts": {}, "lists": {}, "news": {}}'

const linkInAddress = () => location.hash.replace(/^#\/?/, "")
/** Steps of one lesson share an entry in the browser's history. @param {string} link */
const stageOf = (link) => (/^(course|puzzles)\//.test(link) ? link.split("/").slice(0, 3).join("/") : "")

export class Site {
  settings = siteSettings()
  root = new URL(".", location.href)
  siteTitle = document.title
  /** For a classroom's sign of who is playing. */
  bar = onPage(".visitor")
  learner = ""
  /** `learner` is who gave it, though the phone may have been passed on since. @type {(report: any, learner: string) => void} */
  onReport = () => {}
  /** @type {Table | null} */
  table = null
  /** @type {(text: string) => void} */
  receive = () => {}
  /** @type {Whereabouts | null} */
  whereabouts = null
  front = new FrontPage(() => `pacific_widgets ${this.root.pathname} ${this.learner}`, (game) => this.resume(game))

  constructor() {
    this.engine = new EngineLine(this.root, (message) => this.hear(message))
    window.addEventListener("popstate", () => this.show())
    onPage(".share").onclick = () => (this.whereabouts?.isGame ? this.engine.send({share: true}) : sharePage())
    onPage(".unstarted").remove()
  }

  /** The first board has the line to itself. */
  async start() {
    await this.show()
    const [kind, name] = linkInAddress().split("/"), {games} = this.settings
    this.engine.load((kind === "course" ? games[name] : name) ?? null)
  }

  /** Keeps this learner's progress and games apart from others' on the same device. @param {string} name */
  useStore(name) {
    if (this.learner) history.replaceState(null, "") // The game on show is the last learner's.
    this.learner = name
    this.engine.send({learner: name})
    this.show()
  }

  async show() {
    const link = linkInAddress(), savedAs = history.state?.savedAs ?? "", visit = ++this.engine.visit
    this.clearTable()
    showTrouble("")
    document.body.classList.toggle("at-table", link !== "")
    if (!link) return this.showHome()
    this.engine.send({open: link, savedAs})
    // A first frame is a newcomer's: it has no game in play, and a map with nothing solved.
    const isOwn = savedAs || (link.split("/").length === 2 && this.front.hasBegun(link))
    const first = this.engine.isReady || isOwn ? null : await this.frameOf(link)
    if (visit === this.engine.visit) this.setOut(first)
  }

  showHome() {
    document.title = this.siteTitle
    this.engine.send({leave: true})
    this.front.show()
  }

  /** @param {Whereabouts} game */
  resume({link, savedAs}) {
    history.pushState({savedAs}, "", `#/${link}`)
    this.show()
  }

  /** @param {string} link @returns {Promise<string | null>} */
  async frameOf(link) {
    const {frames} = this.settings
    if (!Object.hasOwn(frames, link)) return null
    try {
      const packed = (await fetch(new URL(frames[link], this.root), {priority: "high"})).body
      return await new Response(packed?.pipeThrough(new DecompressionStream("gzip"))).text()
    } catch {
      return null // The engine will draw it.
    }
  }

  /** @param {string | null} first */
  setOut(first) {
    const model = {
      first: first ?? NO_FRAME,
      get_child: () => undefined,
      on: (/** @type {string} */ _, /** @type {(text: string) => void} */ receive) => (this.receive = receive),
      send_msg: (/** @type {string} */ say) => this.engine.send({say}),
    }
    const table = (this.table = new Table(model))
    Object.assign(table.root, {table})
    table.showSilence = () => {} // A worker loses nothing, and says so if it fails.
    for (const name of ["click", "submit"]) table.root.addEventListener(name, () => setTimeout(() => table.link.pending.length > 1 && this.engine.showWaiting()), true)
    if (first) this.attach()
    table.start(model)
    attendToLesson(table)
  }

  attach() {
    if (this.table && !this.table.root.isConnected) onPage(".playing").append(this.table.screen.holder)
  }

  clearTable() {
    this.table?.close()
    this.table?.link.rest()
    this.table = this.whereabouts = null
    onPage(".playing").replaceChildren()
    onPage(".site-title").textContent = ""
  }

  /** @param {Record<string, any>} message */
  hear(message) {
    if (message.report) this.onReport(message.report, message.learner)
    if (message.visit !== this.engine.visit) return
    if (message.text) {
      this.attach()
      this.receive(message.text)
    }
    if (message.whereabouts) this.arrive(message.whereabouts)
    if (message.position) sharePosition(message.position, message.hasSecrets)
    if (message.refused) showTrouble(message.refused, "Home", () => (location.hash = "#/"))
  }

  /** @param {Whereabouts} now */
  arrive(now) {
    const isNewStage = this.whereabouts && stageOf(now.link) !== stageOf(this.whereabouts.link)
    history[isNewStage ? "pushState" : "replaceState"]({savedAs: now.savedAs}, "", `#/${now.link}`)
    this.front.note(now)
    this.whereabouts = now
    document.title = onPage(".site-title").textContent = now.title
  }
}

const site = new Site()
Object.assign(window, {site})
if (site.settings.classroom) joinClass(site)
site.start()
