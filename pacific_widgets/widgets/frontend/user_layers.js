// Makes this page's own copies of the user's Bokeh glyphs, which widgets/user_layers.py sends as JSON.

import {setLocally} from "./board/ground.js"

export class UserLayers {
  /** Each renderer, by the JSON that it was made from. @type {Map<string, any>} */
  made = new Map()

  /** @param {any} plot The model of widgets/board.py's figure. */
  constructor(plot) {
    this.plot = plot
    this.ground = [...plot.renderers]
  }

  /** @param {string[]} texts */
  show(texts) {
    this.made = new Map(texts.map((text) => [text, this.made.get(text) ?? this.rendererOf(text)]))
    setLocally(this.plot, {renderers: [...this.ground, ...this.made.values()]})
  }

  /** @param {string} text */
  rendererOf(text) {
    // The user's own figure, in the same document, may hold the same models.
    const prefix = Math.random().toString(36).slice(2)
    const root = JSON.parse(text, (key, value) => (key === "id" ? prefix + value : value))
    const {version, documents} = /** @type {any} */ (window).Bokeh
    const scratch = this.plot.document.constructor.from_json({version, roots: [root]}), [renderer] = scratch.roots()
    scratch.clear()
    if (documents.includes(scratch)) documents.splice(documents.indexOf(scratch), 1)
    return renderer
  }
}
