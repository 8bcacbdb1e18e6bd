// The page's end of the conversation with the kernel; shell.py is the other.

const PATIENCE_MS = 2500

class Link {
  constructor(model, onUpdate, onSilence) {
    Object.assign(this, {model, onUpdate, onSilence})
    this.page = Math.random().toString(36).slice(2)
    this.count = 0
    this.pending = []
    this.waiters = []
    this.serial = null
    this.held = {}
    model.on("msg:custom", (text) => this.receive(JSON.parse(text)))
    // Panel holds every message for 50 ms in case more follow. This queue does its own batching.
    for (const root of model.document?.roots() ?? []) {
      if (root.type.endsWith("CommManager")) root.setv({debounce: 0}, {sync: false})
    }
  }

  send(request) {
    this.pending.push([++this.count, request])
    this.transmit()
    this.timer ??= setInterval(() => this.nudge(), PATIENCE_MS)
  }

  answered() {
    return new Promise((resolve) => (this.pending.length ? this.waiters.push(resolve) : resolve()))
  }

  transmit() {
    this.model.send_msg(JSON.stringify({page: this.page, requests: this.pending}))
  }

  // A busy kernel and a dead one look alike from here.
  nudge() {
    this.onSilence(true)
    if ((this.tries = (this.tries ?? 0) + 1) < 6) this.transmit()
  }

  receive(update) {
    const done = update.done[this.page] ?? 0
    const asked = this.pending.some(([number, request]) => number <= done && request.do !== "hello")
    this.pending = this.pending.filter(([number]) => number > done)
    if (this.pending.length === 0) this.close()
    this.onSilence(false)
    if (update.whole || update.serial === this.serial + 1 && this.serial !== null) {
      this.serial = update.serial
      for (const [name, items] of Object.entries(update.edits)) update.parts[name] = Object.assign([...this.held[name]], items)
      Object.assign(this.held, update.parts)
      this.onUpdate(update, asked)
    } else if (!this.pending.some(([, request]) => request.do === "hello")) {
      this.send({do: "hello"})
    }
  }

  close() {
    clearInterval(this.timer)
    this.timer = this.tries = null
    for (const resolve of this.waiters.splice(0)) resolve()
  }
}
