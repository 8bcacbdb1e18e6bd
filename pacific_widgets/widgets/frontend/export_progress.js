// An exported lesson's answers, in a browser that several learners may share. gradebook.py does the same in a notebook.

// Pages exported with progress of version 1 keep everything under this key, and may still be in use.
const STORE = "pacific_widgets.progress"
const UNSIGNED = `${STORE}.unsigned.`, SIGNED = `${STORE}.signed.`

/**
 * @typedef {{game: string, lesson: string, question: string, fingerprint?: string}} Entry
 * @typedef {Entry & {correct?: boolean, given?: string[]}} Answer
 * @typedef {{answers: Answer[], questions?: Entry[]}} Progress
 * @typedef {Progress & {key: string, savedAt: number}} Sitting
 * @typedef {{key: string, name: string, before: Progress, given: Progress}} Signature
 */

// A browser may refuse storage to a page that is opened from a file. Progress then lasts as long as the page.
/** @type {Map<string, object>} */
const unstored = new Map()

/** @param {string} key */
function stored(key) {
  try { return unstored.get(key) ?? JSON.parse(localStorage.getItem(key) ?? "null") } catch { return null }
}

/** @param {string} key @param {object} value */
function store(key, value) {
  unstored.set(key, value)
  try {
    localStorage.setItem(key, JSON.stringify(value))
    unstored.delete(key)
  } catch {
    // It stays in `unstored`.
  }
}

/** @param {string} key */
function forget(key) {
  unstored.delete(key)
  try {
    localStorage.removeItem(key)
  } catch {
    // Then it was never stored.
  }
}

function storedKeys() {
  try { return [...new Set([...Object.keys(localStorage), ...unstored.keys()])] } catch { return [...unstored.keys()] }
}

/** As Progress.joined: the first answer to a question stands. @param {(Partial<Progress> | null | undefined)[]} parts */
function joined(parts) {
  /** @param {keyof Progress} list */
  const all = (list) => parts.flatMap((part) => part?.[list] ?? [])
  /** @param {Entry} entry */
  const place = ({game, lesson, question}) => JSON.stringify([game, lesson, question])
  const known = [...all("answers"), ...all("questions")].filter(({fingerprint}) => fingerprint)
  const fingerprints = new Map(known.map((each) => [place(each), each.fingerprint]))
  /** @type {Map<string, Answer>} */
  const answers = new Map()
  for (const answer of all("answers")) {
    const identity = answer.fingerprint || fingerprints.get(place(answer)) || place(answer)
    if (!answers.has(identity)) answers.set(identity, answer)
  }
  const questions = new Map(all("questions").map((each) => [place(each) + each.fingerprint, each]))
  return {answers: [...answers.values()], questions: [...questions.values()]}
}

export class Gradebook {
  own = ""
  /** What this sitting has put under a name, and what that name held before. @type {Signature | null} */
  signature = null

  /** @param {Entry[]} questions */
  constructor(questions) {
    this.questions = questions
    this.beginSitting()
  }

  // Each has a key of its own, so that two tabs never write over each other.
  beginSitting() {
    this.own = UNSIGNED + Math.random().toString(36).slice(2)
    this.signature = null
  }

  get hasUnsignedAnswers() {
    return Boolean(stored(this.own))
  }

  /** The name under which this sitting's answers have been downloaded, if it is not this one. @param {string} name */
  otherSigner(name) {
    const {signature} = this
    return signature?.given.answers.length && signature.key !== SIGNED + name.toLowerCase() ? signature.name : ""
  }

  // After a slip in the name. What that name held before stays with it.
  takeBack() {
    if (!this.signature) return
    const {key, given, before} = this.signature, held = joined([stored(key)])
    /** @type {(progress: Progress, answer: Answer) => boolean} */
    const among = ({answers}, answer) => answers.some((each) => JSON.stringify(each) === JSON.stringify(answer))
    store(this.own, {...joined([given, stored(this.own)]), savedAt: Date.now()})
    store(key, {...held, answers: held.answers.filter((each) => among(before, each) || !among(given, each))})
    this.signature = null
  }

  /** @param {Answer} answer */
  note(answer) {
    store(this.own, {...joined([stored(this.own), {answers: [answer], questions: this.questions}]), savedAt: Date.now()})
  }

  /** The earliest first. @returns {Sitting[]} */
  otherSittings() {
    const sittings = storedKeys().filter((key) => key.startsWith(UNSIGNED) && key !== this.own).map((key) => ({...stored(key), key}))
    sittings.push({key: STORE, answers: stored(STORE)?.waiting, savedAt: 0})
    return sittings.filter(({answers}) => answers?.length).sort((one, other) => one.savedAt - other.savedAt)
  }

  /** @param {string} name @param {string[]} claimed The keys of other sittings. */
  sign(name, claimed) {
    const key = SIGNED + name.toLowerCase(), old = stored(STORE)
    const sittings = this.otherSittings().filter((sitting) => claimed.includes(sitting.key))
    const held = joined([{answers: old?.signed?.[`by ${name.toLowerCase()}`]}, stored(key)])
    const signature = this.signature?.key === key ? this.signature : {key, name, before: held, given: null}
    const given = joined([signature.given, ...sittings, stored(this.own), {questions: this.questions}])
    const progress = joined([held, given])
    store(key, progress)
    if (!unstored.has(key) || unstored.has(this.own)) {
      for (const each of [...claimed, this.own]) each === STORE ? store(STORE, {...old, waiting: []}) : forget(each)
    }
    this.beginSitting()
    this.signature = {...signature, given}
    return progress
  }
}
