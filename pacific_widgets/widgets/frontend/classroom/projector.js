// The way into the class, and nothing of its results.
import {delay} from "../helpers.js"
import {byId} from "./elements.js"
import {showWayIn} from "./way_in.js"

// The command may be started again with another address while this is on the screen.
for (;;) {
  const welcome = await fetch("class/welcome").then((reply) => reply.json()).catch(() => null)
  if (welcome) {
    byId("title").textContent = welcome.title
    showWayIn(welcome)
  }
  await delay(3000)
}
