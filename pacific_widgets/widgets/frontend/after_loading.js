// Follows Panel's inline scripts into a notebook. A user's own `pn.extension()` fetches the same scripts from a CDN,
// and offline it would hold ours up, or throw away the Bokeh that they had loaded.

setTimeout(() => { // Panel's loader starts after the same delay, and was here first.
  const page = /** @type {any} */ (window), loaded = page.Bokeh
  const stopWaiting = () => (page._bokeh_timeout = 0)
  window.addEventListener("error", ({target}) => {
    if (!(target instanceof HTMLScriptElement && /\/bokeh-[\d.]+\.min\.js/.test(target.src))) return
    page.Bokeh ??= loaded
    stopWaiting()
  }, true)
  if (loaded) return
  // Such scripts run in order, so this one runs when all that were asked for have arrived or failed.
  const last = Object.assign(document.createElement("script"), {async: false, src: "data:text/javascript,"})
  last.onload = () => page.Bokeh || stopWaiting()
  document.head.append(last)
}, 100)
