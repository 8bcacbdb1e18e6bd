// The learner's end of a classroom: who has the phone, and whether their answers have reached the teacher.

import {counted, make, nameParts} from "../classroom/elements.js"
import {ClassPost} from "./class_post.js"

/** @import {Site} from "./page.js" */

const LONGEST_NAME = 40

class Desk {
  /** The key of whoever was playing when it last looked. */
  seated = ""
  /** What the dialog was last drawn for. Drawing it again would lose what is being typed. */
  drawnFor = ""
  toldRefusal = ""
  isRenaming = false
  badge = make("button", {type: "button", className: "learner-badge", onclick: () => this.open()})
  dialog = make("dialog", {className: "joining", ariaLabel: "Who is playing"})
  news = make("p", {className: "news", role: "status"})

  /** @param {Site} site */
  constructor(site) {
    this.site = site
    this.post = new ClassPost(site.root, () => this.update())
    site.onReport = (report, learner) => this.post.add(learner, report)
    site.bar.append(this.badge)
    document.body.append(this.dialog)
    document.body.classList.add("in-class")
    this.dialog.onclose = () => this.update() // Nobody plays without a name.
    this.update()
    this.post.run()
  }

  /** @param {string} key */
  nameOf(key) {
    const learner = this.post.learner(key)
    return learner?.label || learner?.name || ""
  }

  /** @returns {[kind: string, sign: string, words: string]} */
  get standing() {
    const {post} = this, key = post.playing, refusal = post.refusals.get(key)
    const waiting = post.classmates.reduce((sum, each) => sum + post.unsent(each).length, 0)
    if (refusal) return ["refused", "! Not sent", refusal]
    if (!key) return ["sent", "", post.isInTouch ? "" : "The teacher’s computer is not answering. Check that you are on the room’s Wi-Fi."]
    if (!waiting && post.learner(key)?.label) return ["sent", "✓ Sent", "Your teacher has all your answers."]
    if (post.isInTouch) return ["sending", "Sending", "Sending…"]
    const kept = post.pocket.unstored.size ? "Keep this page open: this browser stores nothing." : "Play on: nothing is lost, and this page keeps trying."
    return ["waiting", `${waiting || ""} waiting`, `${waiting ? counted(waiting, "answer") : "Your name"} cannot reach the teacher’s computer yet. ${kept}`]
  }

  update() {
    const key = this.post.playing, [kind, sign, words] = this.standing
    if (key && key !== this.seated) {
      this.dialog.close()
      this.site.useStore(key)
    }
    this.seated = key
    if (this.badge.textContent !== this.nameOf(key) + sign) {
      this.badge.replaceChildren(...nameParts(this.nameOf(key)), make("span", {className: kind}, sign))
    }
    this.news.textContent = words
    this.news.dataset.kind = kind
    const isNewRefusal = kind === "refused" && words !== this.toldRefusal
    this.toldRefusal = kind === "refused" ? words : ""
    if (this.dialog.open) this.draw()
    else if (!key || isNewRefusal) this.open()
  }

  open() {
    this.isRenaming = false
    this.drawnFor = ""
    this.draw()
    this.dialog.showModal()
  }

  draw() {
    const {post, dialog} = this, key = post.playing
    const others = post.classmates.filter((each) => each !== key).sort((a, b) => this.nameOf(a).localeCompare(this.nameOf(b)))
    const drawnFor = JSON.stringify([post.classId, this.isRenaming, [key, ...others].map((each) => this.nameOf(each))])
    if (drawnFor === this.drawnFor) return
    this.drawnFor = drawnFor
    const typed = dialog.open ? dialog.querySelector("input")?.value : ""
    const press = (/** @type {string} */ label, /** @type {() => void} */ onclick, className = "") => make("button", {type: "button", className, onclick}, label)
    const returning = others.map((other) => press(`Go on as ${this.nameOf(other)}`, () => (post.playing = other)))
    if (!key) {
      const lead = this.site.learner ? "A new class has begun." : "Your teacher will see your name and your answers."
      dialog.replaceChildren(make("h2", {}, post.title || "Join the class"), make("p", {}, lead), this.form("Your name", "Join", typed), this.news, ...returning)
    } else if (this.isRenaming) {
      dialog.replaceChildren(make("h2", {}, "Correct your name"), this.form("Your name", "Change", post.learner(key)?.name, key), press("Cancel", () => dialog.close()))
    } else {
      const rename = () => {
        this.isRenaming = true
        this.draw()
      }
      const heading = make("h2", {}, "You are ", make("bdi", {}, this.nameOf(key)))
      const own = [heading, this.news, press("Play on", () => dialog.close(), "main"), press("Correct my name", rename)]
      dialog.replaceChildren(...own, make("h3", {}, "Passing the phone on?"), ...returning, this.form("A new learner’s name", "Join", typed))
    }
    if (dialog.open && (!key || this.isRenaming)) dialog.querySelector("input")?.focus()
  }

  /** @param {string} label @param {string} action @param {string} [value] @param {string} [key] Of a learner who is only changing their name. */
  form(label, action, value = "", key = undefined) {
    const input = make("input", {value, required: true, maxLength: LONGEST_NAME, pattern: ".*\\S.*", autocomplete: "off", autocapitalize: "words", enterKeyHint: "go"})
    const button = make("button", {className: this.post.playing && !key ? "" : "main", disabled: !this.post.classId}, action)
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault()
      this.post.enrol(input.value.trim(), key)
      this.dialog.close()
    }
    return make("form", {onsubmit}, make("label", {}, label, input), button)
  }
}

/** @param {Site} site */
export function joinClass(site) {
  new Desk(site)
}
