// JupyterLab cancels any Enter that it hears in a cell, and a number field then never reports what was typed.

import {inOwnView} from "./notebook.js"

export const render = inOwnView(({model}) => {
  const holder = document.createElement("div")
  holder.append(model.get_child("fields"))
  holder.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !(event.shiftKey || event.ctrlKey || event.metaKey || event.altKey)) event.stopPropagation()
  })
  return holder
})
