// Full screen at one press. Where the browser has none to give, as on an iPhone, the table fills the window.

export class FullScreen {
  /** @param {HTMLElement} root @param {HTMLElement} button */
  constructor(root, button) {
    this.button = button
    // The layout follows this element's width, which is the cell's or the screen's.
    this.screen = Object.assign(document.createElement("div"), {className: "screen"})
    // This one keeps the table's room in the notebook, which would otherwise scroll away beneath it.
    this.holder = document.createElement("div")
    this.screen.append(root)
    this.holder.append(this.screen)
    this.screen.addEventListener("fullscreenchange", () => this.mark(this.screen.matches(":fullscreen")))
  }

  get isOn() {
    return this.screen.classList.contains("full")
  }

  async toggle() {
    if (this.isOn) return this.leave()
    this.holder.style.height = `${this.holder.offsetHeight}px`
    try {
      await this.screen.requestFullscreen()
    } catch {
      // A popover escapes the notebook's panes, which would confine anything that is merely fixed.
      this.screen.popover = "manual"
      this.screen.showPopover?.()
      this.mark(true)
    }
  }

  async leave() {
    if (this.screen.matches(":fullscreen")) return document.exitFullscreen()
    this.screen.popover = null
    this.mark(false)
  }

  /** @param {boolean} on */
  mark(on) {
    this.screen.classList.toggle("full", on)
    this.button.ariaPressed = `${on}`
    if (!on) this.holder.style.height = ""
  }
}
