// The grid of learners and tasks.
import {make, nameParts} from "./elements.js"

/** @typedef {{key: string, course: string, lesson: string, title: string, tries: number}} Column */
/** @typedef {{label: string, results: string}} Row A letter of `results` for each column. */
/** @typedef {Column & {index: number, number: number}} Shown `index` is among all the columns, and `number` within its course. */

/** @type {Record<string, {name: string, sign: string, words: string}>} */
export const RESULTS = {
  1: {name: "first", sign: "★", words: "Solved at the first try"},
  s: {name: "later", sign: "✓", words: "Solved later"},
  x: {name: "failed", sign: "✗", words: "Failed so far"},
  "-": {name: "untried", sign: "·", words: "Not tried"},
}

/** @param {string} letter */
export const signOf = (letter) => make("i", {className: `sign ${RESULTS[letter].name}`, ariaHidden: "true"}, RESULTS[letter].sign)

/** The learners with one of these results. @param {Row[]} rows @param {Shown} column @param {string} letters */
export const having = (rows, column, letters) => rows.filter((row) => letters.includes(row.results[column.index]))

/** @param {Row} row @param {Shown[]} columns */
export const solvedBy = (row, columns) => columns.filter(({index}) => "1s".includes(row.results[index])).length

export class Grid {
  /** A row is drawn again only when it changes, which keeps a large class quick. @type {Map<string, HTMLTableRowElement>} */
  drawn = new Map()
  layout = ""
  /** @type {Shown[]} */
  columns = []

  /** @param {HTMLElement} table @param {(column: Shown) => void} onPress */
  constructor(table, onPress) {
    this.table = table
    this.group = make("colgroup")
    this.head = make("thead")
    this.body = make("tbody")
    this.foot = make("tfoot")
    table.append(this.group, this.head, this.body, this.foot)
    table.addEventListener("click", ({target}) => {
      const cell = /** @type {HTMLElement} */ (target).closest("td, th.task")
      const column = cell instanceof HTMLTableCellElement && this.columns[cell.cellIndex - 2]
      if (column) onPress(column)
    })
  }

  /** @param {Shown[]} columns @param {Row[]} rows @param {string} picked The key of the task on show. */
  draw(columns, rows, picked) {
    const layout = JSON.stringify(columns.map(({key, index, lesson, title}) => [key, index, lesson, title]))
    this.columns = columns
    if (layout !== this.layout) this.drawHead()
    this.layout = layout
    this.table.classList.toggle("crowded", columns.length > 30 || rows.length > 30)
    this.group.replaceChildren(make("col", {span: 2}), ...columns.map(({key}) => make("col", {className: key === picked ? "picked" : ""})))
    this.head.querySelectorAll("button").forEach((button, n) => (button.ariaPressed = String(columns[n].key === picked)))
    this.drawn = new Map(rows.map((row) => [row.results + row.label, this.drawn.get(row.results + row.label) ?? this.row(row)]))
    const wanted = new Set(this.drawn.values())
    for (const line of [...this.body.rows]) if (!wanted.has(line)) line.remove()
    let next = this.body.firstChild
    for (const line of wanted) {
      if (line === next) next = line.nextSibling
      else this.body.insertBefore(line, next)
    }
    this.foot.replaceChildren(this.total("Solved", "1s", rows), this.total("Missed at first", "sx", rows))
  }

  /** @param {number} n */
  edge(n) {
    return this.columns[n].lesson === this.columns[n - 1]?.lesson ? "" : "edge"
  }

  drawHead() {
    this.drawn.clear()
    const lessons = make("tr", {className: "lessons"}, make("th", {className: "who"}), make("th"))
    const tasks = make("tr", {}, make("th", {className: "who", scope: "col"}, "Learner"), make("th", {className: "score", scope: "col"}, "Solved"))
    this.columns.forEach(({lesson, title, number}, n) => {
      if (this.edge(n)) lessons.append(make("th", {className: "edge", title: lesson}, make("span", {}, lesson)))
      else lessons.cells[lessons.cells.length - 1].colSpan += 1
      const button = make("button", {title: `${lesson}: ${title}`}, make("span", {}, title), make("b", {}, String(number)))
      tasks.append(make("th", {className: `task ${this.edge(n)}`, scope: "col"}, button))
    })
    this.head.replaceChildren(lessons, tasks)
  }

  /** @param {Row} row */
  row(row) {
    const cells = this.columns.map(({index, title}, n) => {
      const {name, sign, words} = RESULTS[row.results[index]]
      return make("td", {className: `${name} ${this.edge(n)}`, title: `${row.label}, ${title}: ${words.toLowerCase()}`, ariaLabel: words}, sign)
    })
    const name = make("th", {className: "who", scope: "row", title: row.label}, make("div", {}, ...nameParts(row.label)))
    return make("tr", {}, name, make("td", {className: "score"}, `${solvedBy(row, this.columns)}/${this.columns.length}`), ...cells)
  }

  /** @param {string} label @param {string} letters @param {Row[]} rows */
  total(label, letters, rows) {
    const cells = this.columns.map((column, n) => make("td", {className: this.edge(n)}, String(having(rows, column, letters).length || "")))
    return make("tr", {}, make("th", {className: "who", scope: "row"}, label), make("td"), ...cells)
  }
}
