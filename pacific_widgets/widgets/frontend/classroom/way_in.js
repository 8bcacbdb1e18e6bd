// The class's address, in words and as a QR code.
import {byId} from "./elements.js"

/** @param {{link: string, letsPhonesIn: boolean}} joining */
export function showWayIn({link, letsPhonesIn}) {
  byId("shut").hidden = letsPhonesIn
  if (byId("link").textContent === link) return
  byId("link").textContent = link
  byId("code").setAttribute("src", `class/code.svg?${new URLSearchParams({link})}`) // Only so that it is fetched again.
}
