// Follows Panel's inline scripts into a notebook. A user's own `pn.extension()` fetches the same scripts from a CDN,
// and offline it would hold ours up, or throw away the Bokeh that they had loaded.

(() => {
  const page = /** @type {any} */ (window)
  const stopWaiting = () => (page._bokeh_timeout = 0)
  if (!Object.getOwnPropertyDescriptor(page, "Bokeh")?.set) {
    // Loaders take turns in no fixed order, so only a setter is sure to see Bokeh before the next one drops it.
    let current = page.Bokeh, loaded = current
    Object.defineProperty(page, "Bokeh", {
      configurable: true,
      get: () => current,
      set(bokeh) {
        current = bokeh
        loaded = bokeh ?? loaded
      },
    })
    window.addEventListener("error", ({target}) => {
      if (!(target instanceof HTMLScriptElement && /\/bokeh-[\d.]+\.min\.js/.test(target.src))) return
      current ??= loaded
      stopWaiting()
    }, true)
  }
  setTimeout(() => { // Panel's loader starts after the same delay, and was here first.
    if (page.Bokeh) return
    // Such scripts run in order, so this one runs when all that were asked for have arrived or failed.
    const last = Object.assign(document.createElement("script"), {async: false, src: "data:text/javascript,"})
    last.onload = () => page.Bokeh || stopWaiting()
    document.head.append(last)
  }, 100)
})()
