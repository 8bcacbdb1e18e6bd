// What a view needs of JupyterLab and Notebook 7: a line to the kernel, and word that its output has gone.
// Both come from the extension that Panel installs there. widgets/direct_lines.py is the kernel's end.

const CONNECTING_MS = 600 // A saved notebook is drawn before it has found its kernel.
const DISPOSED = "pacific-widgets-output-disposed"

/** @typedef {{active: boolean, onMsg: (message: any) => void, open: (data: object) => void, send: (data: object) => void}} Comm */

/** @returns {any} */
const pyViz = () => /** @type {any} */ (window).PyViz

/** @param {any} model Panel's. @returns {any} The manager of Panel's own comm, which only a notebook's output has. */
const commManagerOf = (model) => model.document?.roots().find((/** @type {any} */ root) => root.type.endsWith("CommManager"))

/**
 * Panel's comm is shared by every view of an output, and outlives a closed notebook, so each page opens its own if it can.
 * @param {any} model Panel's. @param {string} page @param {(text: string) => void} receive
 * @returns {(text: string) => void} Sends to the kernel.
 */
export function openLine(model, page, receive) {
  const manager = commManagerOf(model), output = manager?.plot_id, kernel = pyViz()?.kernels?.[output]
  if (!kernel) {
    // Panel holds every message for 50 ms in case more follow. A link does its own batching.
    manager?.setv({debounce: 0}, {sync: false})
    model.on("msg:custom", receive)
    return (text) => model.send_msg(text)
  }
  const [target, view] = model.address.split(" ")
  /** @type {Comm | null} */
  let comm = null
  /** @param {string} text @returns {boolean} */
  function send(text) {
    try {
      if (!comm) {
        /** @type {Comm} */
        const fresh = kernel.connectToComm(target)
        if (!fresh.active) return false
        fresh.onMsg = ({content}) => receive(content.data.text)
        fresh.open({view, output, page})
        comm = fresh
      }
      comm.send({text})
      return true
    } catch {
      return false // The notebook has been closed, or has no kernel. The link shows the silence.
    }
  }
  return (text) => void (send(text) || setTimeout(send, CONNECTING_MS, text))
}

/**
 * Calls `leave` once, when the view is taken off the page. `cleared` says that its output will never be shown again,
 * as it will be if the notebook was closed or the cell was moved.
 * @param {any} model @param {any} view Panel's. @param {(cleared: boolean) => void} leave
 */
export function whenGone(model, view, leave) {
  const {document: bokehDocument} = model, manager = commManagerOf(model), element = view.root.el
  const listening = new AbortController(), {signal} = listening
  let cell = element.closest(".jp-Cell")
  requestAnimationFrame(() => (cell ??= element.closest(".jp-Cell")))
  /** @param {boolean} cleared */
  function go(cleared) {
    if (signal.aborted) return
    listening.abort()
    leave(cleared)
  }
  const isCleared = () => Boolean(cell?.isConnected && !element.isConnected && manager)
  model.on("remove", () => go(false))
  window.addEventListener("pagehide", ({persisted}) => persisted || go(false), {signal})
  if (!manager) return
  // When any view of an output is closed, the extension clears the first one's document. Each must judge for itself.
  const disposed = `${DISPOSED}-${manager.plot_id}`
  bokehDocument.clear = () => setTimeout(() => window.dispatchEvent(new Event(disposed)))
  window.addEventListener(disposed, () => {
    if (element.isConnected) return
    go(isCleared())
    // Or a reopened notebook would be given this comm, which is dead by then.
    delete pyViz().comms[manager.client_comm_id]
    // Other views in the same document hear of it first.
    setTimeout(() => Object.getPrototypeOf(bokehDocument).clear.call(bokehDocument))
  }, {signal})
}

/**
 * Panel finds the view to render by its model's id, so for a second view of an output it offers the first again.
 * @param {(panel: {model: any, view: any}) => HTMLElement} build
 * @returns {(panel: {view: any}) => HTMLElement | undefined} A module's `render`.
 */
export function inOwnView(build) {
  return ({view: offered}) => {
    const twins = [.../** @type {any} */ (window).Bokeh.index.find_by_id(offered.model.id)]
    const view = twins.find(({container}) => container && !container.dataset.taken) ?? offered
    view.container.dataset.taken = true
    const element = build({model: view.model_proxy, view})
    if (view === offered) return element
    view.container.replaceChildren(element)
    view.after_rendered()
  }
}
