// Keeps a phone's learners and their answers, and sends each answer until the teacher's computer says that it has it.

/** @typedef {{classId: string, name: string, label: string}} Learner `label` is the name on the teacher's grid, once it is known. */

const PREFIX = "pacific_widgets class "
const AT_ONCE = 20, LARGEST_BATCH = 40000, SEND_PATIENCE = 15000, AFTER_FAILURE = 2000, BETWEEN_CALLS = 10000

/** @param {number} bytes */
const randomHex = (bytes) => Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join("")

/** The browser's storage. Each thing has an entry of its own, so that two tabs never rub out each other's. */
class Pocket {
  /** What the browser would not store. @type {Map<string, string>} */
  unstored = new Map()

  /** @param {string} name */
  get(name) {
    try {
      return JSON.parse(this.unstored.get(name) ?? localStorage.getItem(PREFIX + name) ?? "null")
    } catch {
      return null
    }
  }

  /** @param {string} name @param {unknown} value */
  set(name, value) {
    try {
      localStorage.setItem(PREFIX + name, JSON.stringify(value))
      this.unstored.delete(name)
    } catch {
      this.unstored.set(name, JSON.stringify(value))
    }
  }

  /** @param {string} name */
  remove(name) {
    if (!this.unstored.delete(name)) localStorage.removeItem(PREFIX + name)
  }

  /** The rest of each name that starts so, in order. @param {string} start */
  after(start) {
    const names = new Set([...this.unstored.keys()].map((name) => PREFIX + name))
    try {
      for (const name of Object.keys(localStorage)) names.add(name)
    } catch {
      // Then all are in `unstored`.
    }
    return [...names].filter((name) => name.startsWith(PREFIX + start)).map((name) => name.slice((PREFIX + start).length)).sort()
  }
}

export class ClassPost {
  pocket = new Pocket()
  /** The class that is being held, as last heard. */
  classId = /** @type {string} */ (this.pocket.get("held") ?? "")
  title = /** @type {string} */ (this.pocket.get("title") ?? "")
  isInTouch = true
  /** Why the teacher's computer will not take a learner's answers. @type {Map<string, string>} */
  refusals = new Map()
  latest = 0
  isWanted = false
  wake = () => {}

  /** @param {URL} root The site's. @param {() => void} onChange */
  constructor(root, onChange) {
    this.root = root
    this.onChange = onChange
    addEventListener("online", () => this.hurry())
    addEventListener("storage", ({key}) => key?.startsWith(PREFIX) && onChange())
    document.addEventListener("visibilitychange", () => this.hurry())
  }

  /** The secret key of whoever has the phone, if anyone in this class does. @returns {string} */
  get playing() {
    const key = this.pocket.get(`playing ${this.classId}`)
    return this.learner(key) ? key : ""
  }

  set playing(key) {
    this.pocket.set(`playing ${this.classId}`, key)
    this.hurry()
  }

  /** @param {string} key @returns {Learner | null} */
  learner(key) {
    return this.pocket.get(`learner ${key}`)
  }

  /** The keys of this class's learners on this phone. */
  get classmates() {
    return this.pocket.after("learner ").filter((key) => this.learner(key)?.classId === this.classId)
  }

  /** @param {string} name @param {string} [key] Given for a learner who is only changing their name. */
  enrol(name, key = randomHex(16)) {
    this.pocket.set(`learner ${key}`, {classId: this.classId, name, label: ""})
    this.refusals.delete(key)
    this.playing = key
  }

  /** @param {string} key */
  unsent(key) {
    return this.pocket.after(`answer ${key} `)
  }

  /** Its id begins with the time, so that a first try is sent first. @param {string} key @param {unknown} report */
  add(key, report) {
    this.latest = Math.max(Date.now(), this.latest + 1, parseInt(this.unsent(key).at(-1) ?? "0") + 1)
    this.pocket.set(`answer ${key} ${String(this.latest).padStart(15, "0")}-${randomHex(4)}`, report)
    this.hurry()
  }

  hurry() {
    this.isWanted = true
    this.wake()
    this.onChange()
  }

  async run() {
    for (;;) {
      this.isWanted = false
      this.isInTouch = await this.sendAll().then(() => true, () => false)
      this.onChange()
      // At random, so that a room of phones does not come back all at once.
      const pause = (this.isInTouch ? BETWEEN_CALLS : AFTER_FAILURE) * (0.5 + Math.random())
      if (!this.isWanted) await new Promise((resolve) => setTimeout((this.wake = () => resolve(null)), pause))
    }
  }

  /** Those of earlier learners and classes too. */
  async sendAll() {
    const {classId, title} = await this.ask("welcome")
    this.pocket.set("held", (this.classId = classId))
    this.pocket.set("title", (this.title = title))
    for (const key of this.pocket.after("learner ")) {
      const waiting = this.unsent(key)
      if (key === this.playing && !this.learner(key)?.label) await this.send(key, {})
      while (waiting.length && (await this.send(key, this.takeBatch(key, waiting))));
    }
  }

  /** @param {string} key @param {string[]} waiting Loses those that are taken. */
  takeBatch(key, waiting) {
    /** @type {Record<string, unknown>} */
    const batch = {}
    while (waiting.length && Object.keys(batch).length < AT_ONCE && JSON.stringify(batch).length < LARGEST_BATCH) {
      const id = /** @type {string} */ (waiting.shift()), report = this.pocket.get(`answer ${key} ${id}`)
      if (report) batch[id] = report // Or else another tab has sent it.
    }
    return batch
  }

  /** Whether the learner was let in. @param {string} key @param {Record<string, unknown>} reports */
  async send(key, reports) {
    const learner = this.learner(key)
    if (!learner) return false
    const {refusal, label, kept, refused} = await this.ask("answers", {classId: learner.classId, key, name: learner.name, reports})
    if (refusal) {
      this.refusals.set(key, refusal)
      return false
    }
    if (this.learner(key)?.name === learner.name) this.pocket.set(`learner ${key}`, {...learner, label})
    for (const id of kept) this.pocket.remove(`answer ${key} ${id}`)
    if (refused.length) this.refusals.set(key, "The teacher’s computer will not take some of your answers. Tell your teacher.")
    else if (!this.unsent(key).length) this.refusals.delete(key)
    return true
  }

  /** Throws if it is worth asking again soon. @param {string} path @param {unknown} [sent] */
  async ask(path, sent) {
    const posting = sent ? {method: "POST", body: JSON.stringify(sent)} : {}
    const reply = await fetch(new URL(`class/${path}`, this.root), {...posting, signal: AbortSignal.timeout(SEND_PATIENCE)})
    return reply.json() // Only an answer or a refusal is JSON.
  }
}
