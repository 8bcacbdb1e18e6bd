// The games say "click" and "point at". On a touch screen the page says "tap" and "hold".

/** @type {Record<string, string>} */
const FOR_A_FINGER = {Click: "Tap", click: "tap", clicking: "tapping", "Point at": "Hold"}
// Tags and fields are matched too, so that they are passed over whole: what is in them is sent back.
const TAG_OR_MOUSE_WORD = new RegExp(`<textarea[^]*?</textarea>|<[^>]*>|\\b(?:${Object.keys(FOR_A_FINGER).join("|")})\\b`, "g")
const TOUCH_SCREEN = matchMedia("(pointer: coarse)")

/** @param {string} html */
export function wordedForDevice(html) {
  return TOUCH_SCREEN.matches ? html.replace(TAG_OR_MOUSE_WORD, (found) => FOR_A_FINGER[found] ?? found) : html
}
