// The page's end of the conversation with the kernel. table/conversation.py is the other, and updates.py writes what this reads.

import {openLine} from "./notebook.js"

const PATIENCE_MS = 2500
const MOST_REPEATS = 5

/** @typedef {Record<string, any>} Request */
/** @typedef {{parts: Record<string, any>, lists: Record<string, [number, string[]]>, news: Record<string, any>, serial?: number, foreseen?: any}} Update */

/** All that the kernel has sent once, and now names by number. */
export class Pool {
  /** @type {any[]} */
  items = []
  /** @type {string[]} */
  drawings = []

  /** @param {string} text Two lines. */
  read(text) {
    const [drawings, body] = text.split("\n")
    this.drawings = this.drawings.concat(JSON.parse(drawings))
    const expanded = body.split("\x01").map((piece, index) => (index % 2 ? this.drawings[Number(piece)] : piece))
    const {pool, ...message} = JSON.parse(expanded.join(""))
    for (const item of pool) this.items.push(item)
    return this.unpacked(message)
  }

  /** @param {any} value @returns {any} */
  unpacked(value) {
    if (Array.isArray(value)) return value.map((each) => this.unpacked(each))
    if (value === null || typeof value !== "object") return value
    const runs = value.$items ?? value.$text
    if (!runs) return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, this.unpacked(each)]))
    const items = []
    for (let run = 0; run < runs.length; run += 2) {
      for (let number = runs[run]; number < runs[run] + runs[run + 1]; number++) items.push(this.items[number])
    }
    return value.$text ? items.join("") : items
  }
}

/** @param {string} text */
async function inflated(text) {
  const [head, packed] = text.split("\ndeflated ")
  if (!packed) return text
  const letters = atob(packed), bytes = new Uint8Array(letters.length)
  for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index)
  return `${head}\n${await new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"))).text()}`
}

export class Link {
  page = Math.random().toString(36).slice(2)
  count = 0
  /** @type {[number, Request][]} */
  pending = []
  /** @type {((value?: unknown) => void)[]} */
  waiters = []
  /** @type {number | null} */
  serial = null
  pool = new Pool()
  timer = 0
  tries = 0
  inbox = Promise.resolve()

  /** @param {any} model Panel's. @param {(update: Update) => void} onUpdate @param {(silent: boolean) => void} onSilence */
  constructor(model, onUpdate, onSilence) {
    this.onUpdate = onUpdate
    this.onSilence = onSilence
    this.line = openLine(model, this.page, (text) => this.hear(text))
  }

  /** @param {Request} request */
  send(request) {
    this.pending.push([++this.count, request])
    this.transmit()
    this.timer ||= window.setInterval(() => this.nudge(), PATIENCE_MS)
  }

  /** Something that is not repeated if it is lost. @param {Record<string, unknown>} message */
  mention(message) {
    this.line(JSON.stringify({page: this.page, ...message}))
  }

  answered() {
    return new Promise((resolve) => (this.pending.length ? this.waiters.push(resolve) : resolve(undefined)))
  }

  transmit() {
    this.mention({requests: this.pending})
  }

  // A busy kernel and a dead one look alike from here.
  nudge() {
    this.onSilence(true)
    if (++this.tries <= MOST_REPEATS) this.transmit()
  }

  /** Messages are dealt with in order, however long each takes to inflate. @param {string} text */
  hear(text) {
    if (text.startsWith(`${this.page} `)) this.inbox = this.inbox.then(async () => this.receive(await inflated(text))).catch(reportError)
  }

  /** @param {string} text Its first line is "page serial done whole", or else it is a roll call. */
  receive(text) {
    const end = text.indexOf("\n"), [, serial, done, whole] = text.slice(0, end).split(" ")
    if (serial === "there?") return this.mention({here: true})
    this.pending = this.pending.filter(([number]) => number > Number(done))
    if (this.pending.length === 0) this.rest()
    this.onSilence(false)
    if (whole === "whole") this.pool = new Pool()
    if (whole === "whole" || Number(serial) - 1 === this.serial) {
      this.serial = Number(serial)
      this.onUpdate({...this.pool.read(text.slice(end + 1)), serial: this.serial})
    } else if (!this.pending.some(([, request]) => request.do === "hello")) {
      this.send({do: "hello"})
    }
  }

  rest() {
    clearInterval(this.timer)
    this.timer = this.tries = 0
    for (const resolve of this.waiters.splice(0)) resolve()
  }

  /** @param {boolean} cleared Whether its output has gone for good. */
  close(cleared) {
    this.rest()
    this.mention({leaving: true, cleared})
  }
}
