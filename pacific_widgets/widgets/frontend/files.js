// Save and Load. The page keeps the save, so that it can be downloaded after the kernel has died.

/** @import {Request} from "./link.js" */
/** @import {Table} from "./table.js" */
import {delay, elementOf, offerFile} from "./helpers.js"

export const PIECE_BYTES = 1e6 // Jupyter drops the connection at a message of 10 MiB.
const LAST_ANSWER_MS = 1500

/** @param {Blob} blob @returns {Promise<string>} */
function base64Of(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "")
    reader.onerror = reject
    reader.readAsDataURL(blob)
  })
}

export class Files {
  /** The middle of the save. @type {string[]} */
  records = []
  /** @type {File | null} */
  uploading = null

  /** @param {Table} table */
  constructor(table) {
    this.table = table
    this.chooser = /** @type {HTMLInputElement} */ (table.find("[type=file]"))
    this.chooser.addEventListener("change", () => {
      const file = this.chooser.files?.[0]
      this.chooser.value = ""
      if (file) this.load(file)
    })
    table.on("click", (event) => {
      const {picture, limit} = elementOf(event).closest("button")?.dataset ?? {}
      if (picture) this.choosePicture(picture, Number(limit))
    })
  }

  /** For a lesson. @param {string} place Where in the step it goes. @param {number} limit */
  choosePicture(place, limit) {
    const field = /** @type {HTMLInputElement} */ (this.table.find("[data-part=editor] [name=description]"))
    if (!field.value.trim()) {
      field.focus()
      return this.table.showNotice("Say what the picture shows first, for those who cannot see it.")
    }
    const chooser = Object.assign(document.createElement("input"), {type: "file", accept: "image/png,image/jpeg"})
    chooser.addEventListener("change", () => {
      const file = chooser.files?.[0]
      if (file) this.upload(file, limit, {do: "picture", description: field.value, place})
      if (file) field.value = ""
    })
    chooser.click()
  }

  /** @param {number} keep @param {string[]} added */
  extend(keep, added) {
    this.records = this.records.slice(0, keep).concat(added)
  }

  async save() {
    const {table} = this
    if (!table.parts.save) return table.showSilence(true)
    // This very click may have sent a note, which belongs in the save.
    await Promise.race([table.link.answered(), delay(LAST_ANSWER_MS)])
    const {name, head, tail} = table.parts.save
    offerFile(name, [head, this.records.join(","), tail])
  }

  /** @param {File} file */
  load(file) {
    const {save} = this.table.parts
    if (save) this.upload(file, save.limit, {do: "load"})
    else this.table.showSilence(true)
  }

  /** @param {File} file @param {number} limit @param {Request} request */
  async upload(file, limit, request) {
    const {table} = this
    if (file.size > limit) return table.showNotice(`${file.name} is larger than the limit of ${limit / 1e6} MB.`)
    this.uploading = file
    for (let start = 0, more = true; more; start += PIECE_BYTES) {
      const data = await base64Of(file.slice(start, start + PIECE_BYTES)).catch(() => null)
      if (this.uploading !== file) return
      if (data === null) return table.showNotice(`${file.name} could not be read.`)
      more = start + PIECE_BYTES < file.size
      table.send({...request, name: file.name, data, start, more})
      await table.link.answered() // Unanswered requests travel together, so pieces must not queue up.
    }
  }
}
