// What a table does when nobody answers, and what a page of its own needs.

/** @import {Regions} from "./regions.js" */
import {delay} from "./helpers.js"

const RETRY_MS = 1500
const HEARTBEAT_MS = 5000
const SILENCES = {
  served: "Waiting for the server. This page will come back by itself.",
  busy: "The kernel is busy or has stopped. If it has stopped, run this cell again and resume or load your game.",
  still: "This is a still picture until a kernel answers. To make it live, choose Run > Run All Cells.",
}

export class Connection {
  isReconnecting = false
  heartbeat = 0

  /** @param {Regions} table */
  constructor(table) {
    this.table = table
    this.banner = table.find(".silence")
  }

  /** On a private link the table is the whole page. */
  takePage() {
    const {root, link} = this.table
    root.classList.add("served")
    document.body.style.margin = "0"
    // Without this a phone lays the page out 980 pixels wide, and shrinks it.
    const viewport = document.querySelector("meta[name=viewport]") ?? document.head.appendChild(document.createElement("meta"))
    Object.assign(viewport, {name: "viewport", content: "width=device-width, initial-scale=1"})
    // A player who is waiting sends nothing, and would otherwise never learn that the line has dropped.
    this.heartbeat = window.setInterval(() => link.pending.length || link.send({do: "ping"}), HEARTBEAT_MS)
  }

  close() {
    clearInterval(this.heartbeat)
  }

  /** @param {boolean} silent */
  showSilence(silent) {
    const {table} = this, {served, save} = table.parts
    this.banner.hidden = !silent
    if (!silent) return
    table.find(".silence button").hidden = !save
    table.find(".silence span").textContent = SILENCES[served ? "served" : save ? "busy" : "still"]
    if (served) this.reconnect()
  }

  /** A new page gets a new connection, and the game as it now stands. */
  async reconnect() {
    if (this.isReconnecting) return
    this.isReconnecting = true
    await delay(RETRY_MS)
    const answer = this.banner.hidden ? null : await fetch(location.href, {cache: "no-store"}).catch(() => null)
    if (answer?.ok && !this.banner.hidden) location.reload()
    this.isReconnecting = false
  }
}
