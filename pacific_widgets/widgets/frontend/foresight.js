// Asks ahead what each selection would offer, so that picking a piece up needs no round trip.

/** @import {Link} from "./link.js" */

const QUIET_MS = 40 // After an answer, the page paints first.
const MOST_FORESEEN = 60 // Others are asked for when they are pointed at.
const BATCH = 12

export class Foresight {
  /** @type {Map<string | null, Record<string, any> | null>} */
  known = new Map()
  /** @type {(string | null)[]} */
  wanted = []
  /** What is on show ahead of the kernel's answer. @type {Record<string, any>} */
  parts = {}
  epoch = ""
  asking = false
  timer = 0

  /** @param {Link} link */
  constructor(link) {
    this.link = link
  }

  get isIdle() {
    return !this.asking && !this.wanted.length
  }

  /** @param {string} epoch What is known holds for as long as this stays. @param {(string | null)[]} pieces */
  expect(epoch, pieces) {
    if (epoch !== this.epoch) this.known.clear()
    this.epoch = epoch
    this.asking = false
    this.wanted = epoch ? [...new Set(pieces)].slice(0, MOST_FORESEEN).filter((piece) => !this.known.has(piece)) : []
    clearTimeout(this.timer)
    this.timer = window.setTimeout(() => this.ask(), QUIET_MS)
  }

  forget() {
    this.expect("", [])
    this.known.clear()
    this.parts = {}
  }

  /** @param {string} piece */
  wantFirst(piece) {
    if (!this.epoch || this.known.has(piece) || this.wanted[0] === piece) return
    this.wanted = [piece, ...this.wanted.filter((other) => other !== piece)]
    this.ask()
  }

  ask() {
    if (this.asking || !this.wanted.length || this.link.pending.length) return
    this.asking = true
    this.link.mention({foresee: this.wanted.slice(0, BATCH)})
  }

  /** @param {[string | null, Record<string, any> | null][]} foreseen */
  learn(foreseen) {
    for (const [piece, parts] of foreseen) if (!parts || parts.epoch === this.epoch) this.known.set(piece, parts)
    this.wanted = this.wanted.filter((piece) => !foreseen.some(([told]) => told === piece))
    this.asking = false
    this.ask()
  }

  /** @param {string | null} piece @returns {boolean} Whether its offers were known. */
  pick(piece) {
    const parts = this.known.get(piece)
    if (parts) this.parts = parts
    return Boolean(parts)
  }
}
