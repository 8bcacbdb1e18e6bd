// The table's frame. The kernel sends each region as HTML; this puts it in place and reports what is pressed.

import {Board, CUT, briskly} from "./board/board.js"
import {DRAG_PIXELS, Pointer} from "./board/pointer.js"
import {shapesMarkup} from "./board/svg.js"
import {Foresight} from "./foresight.js"
import {Layout, TABLE_FRAME} from "./frame.js"
import {FullScreen} from "./full_screen.js"
import {offerFile} from "./helpers.js"
import {Playback} from "./playback.js"
import {Regions, mount} from "./regions.js"

const DOUBLE_CLICK_MS = 300
const CURTAIN_CLICK_MS = 1000 // The board comes up under the curtain's button, and a click there may be an order.
const PIECE_BYTES = 1e6 // Jupyter drops the connection at a message of 10 MiB.
const TIP_GAP = 20
const RETRY_MS = 1500
const NOTE_MS = 300
const HEARTBEAT_MS = 5000

function base64Of(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "")
    reader.onerror = reject
    reader.readAsDataURL(blob)
  })
}

class Table extends Regions {
  constructor(model) {
    super(model, TABLE_FRAME, "pw framed table")
    this.records = []
    this.root.tabIndex = -1
    this.board = new Board(this.find(".board"), model.get_child("board"), model.board)
    this.foresight = new Foresight(this.link)
    this.playback = new Playback(this.board, this)
    this.pointer = new Pointer(this.board, this)
    this.layout = new Layout(this.root, () => this.board.setLabels())
    this.screen = new FullScreen(this.root, this.find("[data-local=fullScreen]"))
  }

  start(model) {
    super.start(model)
    // A player who is waiting sends nothing, and would otherwise never learn that the line has dropped.
    if (this.parts.served) setInterval(() => this.link.pending.length || this.link.send({do: "ping"}), HEARTBEAT_MS)
    this.root.classList.toggle("served", Boolean(this.parts.served))
  }

  // The second half of a double click, or of Enter twice, belongs to the stage that the first half saw.
  // `picks` is the selection that the request will make, which the page may be able to show at once.
  send(request, event, picks = request.do === "select" ? request.piece : undefined) {
    if (JSON.stringify(request).length > 2 * PIECE_BYTES) return this.showNotice("That text is too long to send.")
    const last = this.lastClick
    const doubled = event && last && event.timeStamp - last.time < last.lasts &&
      Math.hypot(event.clientX - last.x, event.clientY - last.y) < DRAG_PIXELS
    const stage = doubled ? last.stage : this.parts.stage
    const lasts = request.do === "unveil" && event.clientX ? CURTAIN_CLICK_MS : DOUBLE_CLICK_MS
    if (event) this.lastClick = {time: event.timeStamp, x: event.clientX, y: event.clientY, stage, lasts}
    // Until an order has been answered, nobody knows what a selection will offer.
    if (picks === undefined) this.foresight.expect("", [])
    else this.foresight.pick(picks)
    this.playback.skip()
    this.playback.stop()
    this.paint()
    this.link.send({...request, stage})
  }

  // What the pointer can act on.
  get offered() {
    return {...this.parts, ...this.foresight.parts}
  }

  get shown() {
    return {...this.offered, ...this.playback.parts}
  }

  paint(motion = briskly()) {
    const {shown} = this
    super.paint()
    if (shown.frame) this.board.show(shown, motion)
    this.pointer.refresh()
  }

  selections() {
    const buttons = [...this.root.querySelectorAll(`[data-send*='"do":"select"']`)].map(({dataset}) => JSON.parse(dataset.send).piece)
    const pieces = [...this.parts.spots, ...this.parts.tokens].flatMap(({piece}) => piece ?? [])
    return [null, ...pieces, ...buttons]
  }

  listen() {
    super.listen()
    this.on("rearranged", () => this.scrollLog())
    this.on("submit", ({target}) => "stay" in target.dataset || this.openTab("Play"))
    this.on("change", ({target}) => target.type === "file" && this.upload(target))
    for (const name of ["pointerover", "focusin"]) this.on(name, ({target}) => this.tipFor(target))
    this.on("pointerdown", ({clientY}) => (this.pressedY = clientY))
    this.on("pointerleave", () => this.showTip(""))
    this.find(".note").addEventListener("input", ({target}) => this.writeNote(target))
    this.find(".note").addEventListener("focusout", () => this.leaveNote())
  }

  // A box reports its text only when it is left, and a closed tab is never left.
  writeNote(box) {
    this.writing = box
    box.onchange = () => (box.timer = clearTimeout(box.timer))
    box.timer ??= setTimeout(() => {
      box.timer = null
      this.link.send({do: "note", value: box.value, about: box.dataset.about})
    }, NOTE_MS)
  }

  // A note that is being written stays in its box, and so with its position, whatever is played meanwhile.
  isHeld(region) {
    return region.contains(this.writing ?? null)
  }

  async leaveNote() {
    await this.link.answered()
    const region = this.find(".note")
    if (!this.writing || region.contains(this.root.getRootNode().activeElement)) return
    this.writing = null
    region.innerHTML = this.painted.note = this.parts.note
  }

  update(update) {
    if (update.foreseen) return this.foresight.learn(update.foreseen)
    const {parts, lists, news} = update, before = {...this.parts}
    const log = this.find(".log"), following = log.scrollHeight - log.scrollTop - log.clientHeight < 20
    const curtainMoved = "curtain" in parts && parts.curtain !== (this.parts.curtain ?? "")
    // Any other place for the focus would let one more Enter lift the curtain, or give the next player's order.
    if (curtainMoved && this.root.matches(":focus-within")) this.root.focus({preventScroll: true})
    Object.assign(this.parts, parts)
    if (this.link.pending.length === 0) this.foresight.parts = {}
    if (news.playback) this.playback.take(news.playback, before)
    else if (lists.log?.[0] < this.find(".log").children.length || curtainMoved || parts.mode) this.playback.stop()
    if (parts.mode) this.root.dataset.mode = parts.mode
    if (parts.quiz) this.openTab("Play")
    if (parts.tab) this.openTab(parts.tab)
    if (lists.records) this.records = this.records.slice(0, lists.records[0]).concat(lists.records[1])
    super.update(update)
    this.writing?.classList.toggle("earlier", !this.parts.note.includes(`data-about="${this.writing.dataset.about}"`))
    if (lists.log) this.extendLog(...lists.log)
    else if (following) this.scrollLog() // A tray that grows would push the latest lines out of sight.
    if (lists.log || "latest" in parts) this.markLatest()
    if (!this.tipOwner?.isConnected) this.showTip("")
    if (curtainMoved) this.moveCurtain()
    if (this.link.pending.length === 0) this.root.classList.remove("veiling")
    if (this.link.pending.length === 0 && update.serial) this.foresight.expect(this.parts.epoch, this.selections())
  }

  moveCurtain() {
    const drawn = Boolean(this.parts.curtain)
    this.root.classList.toggle("curtained", drawn)
    this.board.element.tabIndex = drawn ? -1 : 0
    if (!drawn) return
    this.forgetPlayer()
    // The button keeps clear of the last press, so no repeat of that press can reach it, however late.
    const {top, bottom} = this.board.element.getBoundingClientRect()
    this.find(".curtain").classList.toggle("high", this.pressedY > (top + bottom) / 2 && this.pressedY < bottom)
  }

  // All that a player has left in the page, which the kernel knows nothing of.
  forgetPlayer() {
    for (const region of this.root.querySelectorAll("[data-part]")) region.innerHTML = this.parts[region.dataset.part] ?? ""
    const typed = this.find(".typed input")
    typed.form.reset()
    typed.replaceWith(typed.cloneNode()) // Or Ctrl+Z would bring the text back.
    this.pointer.leave()
    this.board.show(this.shown, CUT)
    this.board.finishMoving()
    this.find(".tip").innerHTML = this.tipHtml = ""
    this.openTab("Play")
  }

  // The table is hidden at once, since the kernel may be busy.
  veil() {
    this.root.classList.add("veiling")
    this.send({do: "veil"})
  }

  showNotice(text) {
    this.find(".notice").textContent = text
  }

  showRule(id) {
    this.openTab("Rules")
    super.showRule(id)
  }

  extendLog(keep, added) {
    const log = this.find(".log")
    while (log.children.length > keep) log.lastChild.remove()
    log.insertAdjacentHTML("beforeend", added.map((html) => `<div>${html}</div>`).join(""))
    this.scrollLog()
  }

  markLatest() {
    const entries = [...this.find(".log").children]
    entries.forEach((entry, index) => entry.classList.toggle("latest", index >= entries.length - this.parts.latest))
  }

  scrollLog() {
    const log = this.find(".log")
    log.scrollTop = log.scrollHeight
  }

  openTab(name) {
    this.layout.openTab(name)
  }

  sheetOf(piece) {
    const sheet = piece && this.find(`[data-sheet="${CSS.escape(piece)}"]`)
    return sheet ? `<div class="sheet">${sheet.innerHTML}</div>` : ""
  }

  tipFor(target) {
    if (target.closest(".board")) return
    const owner = target.closest("[data-tip], [data-of]")
    const spot = owner?.dataset.of && this.parts.spots.find(({sheet}) => sheet === owner.dataset.of)
    const box = owner?.getBoundingClientRect()
    this.pointer.draw(spot ? `${shapesMarkup(spot.overlay ?? [])}<polygon class="ghost" points="${spot.outline.join(" ")}"/>` : "")
    this.showTip(spot ? spot.tip + this.sheetOf(spot.sheet) : owner?.dataset.tip, box && {clientX: box.left, clientY: box.bottom})
    this.tipOwner = owner
    // Beneath the board there is no room below, and the tip must not cover the next button.
    if (owner?.closest(".orders, footer")) {
      const tip = this.find(".tip")
      tip.style.top = `${Math.max(0, box.top - this.root.getBoundingClientRect().top - tip.offsetHeight - 6)}px`
    }
  }

  // Details go over the side panel where there is one, so that they never hide a piece.
  besideBoard() {
    const board = this.board.element.getBoundingClientRect(), aside = this.find("aside").getBoundingClientRect()
    if (this.find(".form:not([hidden])")) return null
    const top = Math.max(aside.top, ...[".quiz", ".tray"].map((part) => this.find(part).getBoundingClientRect().bottom))
    return aside.left > board.right ? {clientX: aside.left - TIP_GAP - 2, clientY: top + TIP_GAP} : null
  }

  showBoardTip(html, point, sheet) {
    this.showTip(html && html + this.sheetOf(sheet), html && (this.besideBoard() ?? this.board.camera.pixelAt(point)))
  }

  showTip(html, at) {
    const tip = this.find(".tip")
    tip.hidden = !html
    if (!html) return
    if (html !== this.tipHtml) tip.innerHTML = this.tipHtml = html
    const box = this.root.getBoundingClientRect()
    const x = at.clientX - box.left, y = at.clientY - box.top
    const left = x + TIP_GAP + tip.offsetWidth <= box.width ? x + TIP_GAP : x - TIP_GAP - tip.offsetWidth
    tip.style.left = `${Math.max(0, left)}px`
    tip.style.top = `${Math.max(0, Math.min(y - TIP_GAP, box.height - tip.offsetHeight))}px`
  }

  showSilence(silent) {
    const banner = this.find(".silence")
    banner.hidden = !silent
    banner.lastElementChild.hidden = !this.parts.save
    if (silent && this.parts.served) return this.reconnect(banner)
    banner.firstElementChild.textContent = this.parts.save
      ? "The kernel is busy or has stopped. If it has stopped, run this cell again and resume or load your game."
      : "This is a still picture until a kernel answers. To make it live, choose Run > Run All Cells."
  }

  // A new page gets a new connection, and the game as it now stands.
  async reconnect(banner) {
    banner.firstElementChild.textContent = "Waiting for the server. This page will come back by itself."
    if (this.reconnecting) return
    this.reconnecting = true
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS))
    const answer = banner.hidden ? null : await fetch(location.href, {cache: "no-store"}).catch(() => null)
    if (answer?.ok && !banner.hidden) location.reload()
    this.reconnecting = false
  }

  fullScreen() { this.screen.toggle() }
  closer() { this.board.camera.zoomBy(1.5) }
  further() { this.board.camera.zoomBy(1 / 1.5) }
  fit() { this.board.camera.showAll() }
  keepView() { this.send({do: "keep_view", box: this.board.camera.isZoomed ? this.board.camera.view : this.parts.frame.bounds}) }
  load() { this.find("[type=file]").click() }

  async save() {
    if (!this.parts.save) return this.showSilence(true)
    // This very click may have sent a note, which belongs in the save.
    await Promise.race([this.link.answered(), new Promise((resolve) => setTimeout(resolve, RETRY_MS))])
    const {name, head, tail} = this.parts.save
    offerFile(name, [head, this.records.join(","), tail])
  }

  async upload(input) {
    const [file] = input.files
    input.value = ""
    if (!file) return
    if (!this.parts.save) return this.showSilence(true)
    const {limit} = this.parts.save
    if (file.size > limit) return this.showNotice(`${file.name} is larger than the limit of ${limit / 1e6} MB.`)
    this.uploading = file
    for (let start = 0, more = true; more; start += PIECE_BYTES) {
      const data = await base64Of(file.slice(start, start + PIECE_BYTES)).catch(() => null)
      if (this.uploading !== file) return
      if (data === null) return this.showNotice(`${file.name} could not be read.`)
      more = start + PIECE_BYTES < file.size
      this.send({do: "load", name: file.name, data, start, more})
      await this.link.answered() // Unanswered requests travel together, so pieces must not queue up.
    }
  }
}

export function render({model, view}) {
  const table = new Table(model)
  model.on("after_layout", () => table.scrollLog())
  model.on("remove", () => table.board.close())
  model.on("remove", () => table.layout.close())
  mount(table, model, view)
  return table.screen.holder
}
