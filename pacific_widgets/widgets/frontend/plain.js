// A view with no board: something to read or answer, and the rules beside it.

import {inOwnView} from "./notebook.js"
import {Regions, mount} from "./regions.js"
import {Tips} from "./tips.js"

const FRAME = `
  <div class="banner silence" role="status" hidden>No kernel is answering. To make this live, choose Run > Run All Cells.</div>
  <div class="notice" role="alert" data-part="notice"></div>
  <div class="columns"><div class="quiz" data-part="main" tabindex="-1"></div><div class="rules" data-part="rules"></div></div>
  <div class="row" data-part="footer"></div>`

export const render = inOwnView(({model, view}) => {
  const regions = new Regions(model, FRAME, "pw framed plain")
  regions.tips = new Tips(regions.root)
  mount(regions, model, view)
  return regions.root
})
