// A page's line to the worker that runs the rules. Whatever is sent while it loads is answered afterwards, in order.

/** @typedef {{worker: string, engine: string, contents: string} & Record<string, any>} Settings */

const UNKEPT = "This browser will not store anything, so progress and games are lost with the page. Use Save to download a game."

/** @param {string} selector Of something that is always there. */
export const onPage = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector))

/** @returns {Settings} */
export const siteSettings = () => JSON.parse(onPage("#settings").textContent ?? "")

/** @param {string} text Empty when there is none. @param {string} [label] @param {() => void} [remedy] */
export function showTrouble(text, label = "Close", remedy = () => showTrouble("")) {
  onPage(".trouble").hidden = !text
  onPage(".trouble span").textContent = text
  Object.assign(onPage(".trouble button"), {textContent: label, onclick: remedy})
}

export class EngineLine {
  isReady = false
  visit = 0

  /** @param {URL} root The site's. @param {(message: Record<string, any>) => void} hear */
  constructor(root, hear) {
    this.root = root
    this.showProgress(0)
    this.worker = new Worker(new URL(siteSettings().worker, root), {type: "module"})
    this.worker.onerror = (event) => this.fail(event.message || "The connection was lost, or this browser is too old.")
    this.worker.onmessage = ({data}) => {
      if ("progress" in data && !this.isReady) this.showProgress(data.progress)
      if ("failed" in data) this.fail(data.failed)
      if ("isKept" in data) showTrouble(data.isKept ? "" : UNKEPT)
      if (data.ready) this.becomeReady()
      hear(data)
    }
  }

  /** @param {string | null} game The one that is wanted first. */
  load(game) {
    const {engine, contents} = siteSettings()
    this.worker.postMessage({root: this.root.href, engine, contents, game})
  }

  /** @param {Record<string, unknown>} message */
  send(message) {
    this.worker.postMessage({...message, visit: this.visit})
  }

  /** @param {number} share */
  showProgress(share) {
    onPage(".loading").hidden = false
    onPage(".loading progress").setAttribute("value", `${share}`)
    onPage(".loading span").textContent ||= "Loading the rules"
  }

  /** So that a press does not seem to have been ignored. */
  showWaiting() {
    onPage(".loading span").textContent = "Got it. Loading…"
  }

  becomeReady() {
    this.isReady = true
    onPage(".loading").hidden = true
    // Only now, so that the offline copy does not compete for the line. Plain HTTP has no service worker.
    navigator.serviceWorker?.register(new URL("offline.js", this.root)).catch(() => {})
  }

  /** @param {string} reason */
  fail(reason) {
    onPage(".loading").hidden = true
    const last = reason.trim().split("\n").at(-1)
    showTrouble(`The rules ${this.isReady ? "have stopped" : "could not be loaded"}. ${last}`, "Try again", () => location.reload())
  }
}
