// The learner's end of a classroom.

/** @import {Site} from "./page.js" */

/** @param {Site} site */
export function joinClass(site) {
  site.onReport = () => {}
}
