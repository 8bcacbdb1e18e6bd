// The dialog that gives a link to what is on show.

import {onPage} from "./engine_line.js"

const SECRETS = " Like a saved game, it holds both sides' secrets."

/** @param {string} heading @param {string} about @param {string} address */
function offerLink(heading, about, address) {
  const field = /** @type {HTMLInputElement} */ (onPage(".sharing input")), copy = onPage(".sharing [name=copy]")
  onPage(".sharing h2").textContent = heading
  onPage(".sharing p").textContent = about
  field.value = address
  copy.textContent = "Copy"
  copy.onclick = () => {
    field.select()
    // Plain HTTP has no navigator.clipboard.
    if (document.execCommand("copy")) copy.textContent = "Copied"
  }
  const dialog = /** @type {HTMLDialogElement} */ (onPage(".sharing"))
  if (!dialog.open) dialog.showModal()
  copy.focus()
}

export function sharePage() {
  offerLink("A link to this page", "It opens here for anyone, with none of your answers.", location.href)
}

/** @param {string} link @param {boolean} hasSecrets */
export function sharePosition(link, hasSecrets) {
  const about = `Whoever opens it plays on from here, in a game of their own.${hasSecrets ? SECRETS : ""}`
  offerLink("A link to this position", about, new URL(`#/${link}`, location.href).href)
}
