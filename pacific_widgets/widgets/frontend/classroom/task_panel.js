// One task: its board, with a wrong answer drawn on it, and who gave which.
import {counted, make} from "./elements.js"
import {RESULTS, having, signOf} from "./grid.js"

/** @typedef {{words: string[], learners: string[], varies: boolean}} WrongAnswer */
/** @typedef {{goal: string, link: string, wrong: WrongAnswer[], drawn: number, shown: string[], board: string, words: string[], told: string, solution: string[]}} Detail */

const MOST_NAMED = 8

/** @param {string[]} labels */
function named(labels) {
  const names = labels.slice(0, MOST_NAMED).flatMap((label, n) => [n ? ", " : "", make("bdi", {}, label)])
  return make("span", {className: "names"}, ...names, labels.length > MOST_NAMED ? ` and ${labels.length - MOST_NAMED} more` : "")
}

/** @param {string[]} words */
const inTurn = (words) => words.join(" → ") || "Nothing"

/** @param {WrongAnswer} answer */
const givenBy = ({learners, varies}) => make("small", {}, `${counted(learners.length, "learner")}${varies ? " gave this or much the same" : ""}: `, named(learners))

/** @param {Detail} detail @param {(drawn: number) => void} onDraw */
function answers({board, wrong, drawn, words, told, solution, shown, link}, onDraw) {
  const parts = []
  if (board) parts.push(make("img", {className: "board", src: `data:image/svg+xml,${encodeURIComponent(board)}`, alt: "The board at the start, with the answers below drawn on it"}))
  if (board && words.length) parts.push(make("small", {}, "Green is the solution. Where the wrong answer goes elsewhere, it is in orange dashes."))
  if (wrong.length) {
    const heading = make("h3", {}, drawn ? "✗ Another wrong answer" : "✗ The commonest wrong answer")
    const said = told ? [make("p", {className: "told"}, `They were told: ${told}`)] : []
    parts.push(make("div", {className: "answer wrong"}, heading, make("p", {}, inTurn(words.length ? words : wrong[drawn].words)), givenBy(wrong[drawn]), ...said))
  } else {
    parts.push(make("p", {}, "Nobody has given a wrong answer."))
  }
  if (solution.length) parts.push(make("div", {className: "answer right"}, make("h3", {}, "✓ The solution"), make("p", {}, inTurn(solution))))
  if (wrong.length > 1) parts.push(make("h3", {}, "Other wrong answers"))
  wrong.forEach((answer, n) => {
    if (n !== drawn) parts.push(make("button", {className: "other", onclick: () => onDraw(n)}, inTurn(answer.words), givenBy(answer)))
  })
  if (shown.length) parts.push(make("p", {}, make("b", {}, "Asked for the solution: "), named(shown)))
  if (link) parts.push(make("p", {}, make("a", {href: `./#/${link}`, target: "_blank", rel: "noopener noreferrer"}, "Open it as a learner")))
  return parts
}

/**
 * @param {HTMLElement} panel @param {import("./grid.js").Shown} column @param {import("./grid.js").Row[]} rows
 * @param {Detail | null} detail None while it is on its way. @param {{close: () => void, draw: (drawn: number) => void}} actions
 */
export function drawTask(panel, column, rows, detail, actions) {
  const standing = ["x", "s", "1", "-"].flatMap((letter) => {
    const labels = having(rows, column, letter).map(({label}) => label)
    return labels.length ? [make("li", {}, signOf(letter), make("span", {}, make("b", {}, `${RESULTS[letter].words}: ${labels.length}. `), named(labels)))] : []
  })
  const hadFocus = panel.contains(document.activeElement)
  panel.replaceChildren(
    make("button", {className: "close", ariaLabel: "Close", onclick: actions.close}, "×"),
    make("small", {}, column.lesson),
    make("h2", {}, `${column.number}. ${column.title}`),
    ...(detail ? [make("p", {className: "goal"}, detail.goal), ...answers(detail, actions.draw)] : [make("p", {className: "board"}, "Setting out the board…")]),
    make("ul", {}, ...standing),
  )
  if (hadFocus) panel.focus({preventScroll: true})
}
