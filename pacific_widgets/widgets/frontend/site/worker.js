// Runs the library's Python for a site's page. engine_line.js is the page's end, and publishing/site/host.py does the work.

import {startEngine} from "./engine.js"
import {Store} from "./store.js"

const KEPT = "/kept"

/** @typedef {{root: string, engine: string, contents: string, game: string | null}} Start */

class Running {
  /** The page's count of the links that it has opened. */
  visit = 0
  learner = ""
  told = ""
  isKept = true
  keeping = Promise.resolve()

  /** @param {any} pyodide @param {string} contents @param {Store} store */
  constructor(pyodide, contents, store) {
    this.store = store
    const post = (/** @type {string} */ json) => postMessage({...JSON.parse(json), visit: this.visit, learner: this.learner})
    // A timer would be slowed in a hidden tab, and a promise would shut out the page's messages.
    const {port1, port2} = new MessageChannel(), waiting = /** @type {any[]} */ ([])
    port1.onmessage = () => {
      const callback = waiting.shift()
      callback()
      callback.destroy()
      this.keep()
    }
    const soon = (/** @type {any} */ callback) => {
      waiting.push(callback.copy())
      port2.postMessage(null)
    }
    this.host = pyodide.pyimport("pacific_widgets.publishing.site.host").Host(contents, "/contents", post, soon)
    this.host.keep_in(`${KEPT}/own`)
  }

  /** @param {Record<string, any>} message */
  hear(message) {
    const {host} = this
    this.visit = message.visit
    if ("say" in message) host.receive(message.say)
    if ("open" in message) host.open(message.open, message.savedAs)
    if ("learner" in message) host.keep_in(`${KEPT}/learner-${encodeURIComponent((this.learner = message.learner))}`)
    if ("leave" in message) host.leave()
    if ("share" in message) host.share()
    if ("resolve" in message) host.resolve(message.resolve)
    this.keep()
  }

  /** The page is told where it is only once a reload could get back there. */
  keep() {
    const news = `${this.visit} ${this.host.whereabouts()}`
    this.keeping = this.keeping.then(async () => {
      const isKept = await this.store.keep().then(() => true, () => false)
      if (isKept !== this.isKept) postMessage({isKept})
      if (news !== this.told) postMessage({visit: parseInt(news), whereabouts: JSON.parse(news.slice(news.indexOf(" ")))})
      this.isKept = isKept
      this.told = news
    })
  }
}

/** @param {string} address */
async function textAt(address) {
  const answer = await fetch(address)
  if (!answer.ok) throw new Error("The site has changed since this page was opened.")
  return answer.text()
}

/** @param {Start} start */
async function begin({root, engine, contents, game}) {
  const [pyodide, text] = await Promise.all([startEngine(root + engine, game, (progress) => postMessage({progress})), textAt(root + contents)])
  // Many sites may share one host.
  const store = new Store(pyodide.FS, KEPT, `pacific_widgets ${new URL(root).pathname}`)
  await store.restore().catch(() => postMessage({isKept: false}))
  return new Running(pyodide, text, store)
}

/** @type {(start: Start) => void} */
let load
const running = new Promise((resolve) => (load = resolve)).then(begin)
running.then(() => postMessage({ready: true}), (error) => postMessage({failed: error.message}))
onmessage = ({data}) => {
  if ("root" in data) load(data)
  else running.then((engine) => engine.hear(data)).catch((error) => postMessage({failed: error.message}))
}
