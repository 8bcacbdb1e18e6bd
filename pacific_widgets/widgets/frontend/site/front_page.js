// The front page leads back to the courses that a visitor has begun, and to their last game.

import {onPage} from "./engine_line.js"

/** @import {Whereabouts} from "./page.js" */

/** @param {string} link */
const courseOf = (link) => link.split("/").slice(0, 2).join("/")

export class FrontPage {
  /** @param {() => string} owner Names the site and the learner. @param {(game: Whereabouts) => void} resume */
  constructor(owner, resume) {
    this.owner = owner
    this.resume = resume
  }

  /** @param {string} name @returns {Whereabouts | null} */
  recalled(name) {
    try { return JSON.parse(localStorage.getItem(`${this.owner()} ${name}`) ?? "null") } catch { return null }
  }

  /** @param {Whereabouts} now */
  note(now) {
    try {
      localStorage.setItem(`${this.owner()} ${courseOf(now.link)}`, JSON.stringify({title: now.title}))
      if (now.savedAs) localStorage.setItem(`${this.owner()} game`, JSON.stringify(now))
    } catch {
      // The worker says so, if nothing can be stored.
    }
  }

  /** @param {string} link */
  hasBegun(link) {
    return this.recalled(courseOf(link)) !== null
  }

  show() {
    for (const start of /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll(".home .start"))) {
      const first = (start.dataset.first ??= start.hash.slice(2)), hasBegun = this.hasBegun(first)
      start.textContent = hasBegun ? "Go on learning" : "Start learning"
      start.hash = hasBegun ? `/${courseOf(first)}/~next` : `/${first}`
    }
    const game = this.recalled("game"), button = onPage(".last-game")
    button.hidden = !game
    button.textContent = `Back to your last game: ${game?.title}`
    button.onclick = () => game && this.resume(game)
  }
}
