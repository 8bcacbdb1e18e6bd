// Starts Python in a worker, from the folder that publishing/site/engine.py writes.

/**
 * @typedef {object} EngineParts
 * @property {Record<string, number>} sizes Each part's bytes, as sent.
 * @property {Record<string, string>} later The part that holds a module, for modules outside the first download.
 * @property {Record<string, string[]>} mayNeed Large parts, by the part whose use makes them worth fetching early.
 */

const ENGINE_NOT_FETCHED = "The game could not be downloaded. Check your connection, and try again."
const ENGINE_CANNOT_RUN = "This browser cannot run the game. Update it, or try another."
const PYTHONS_FOLDER = "/lib/python3.14"
const DOWNLOADS_SHARE = 0.9
const PREFETCH_DELAY_MS = 10_000

const PART_FINDER = `
import sys, zlib
from pyodide.ffi import to_js

class PartFinder:
    """Finds nothing itself, but puts a module's files where the usual finders will look."""

    def find_spec(self, name, path=None, target=None):
        if name in later and not parts.has(later[name]):
            try:
                archive = zlib.decompress(parts.fetchNow(later[name]).to_bytes(), wbits=31)
            except zlib.error:
                from pacific_widgets import Error
                raise Error(not_fetched) from None
            parts.install(later[name], to_js(archive))
            sys.path_importer_cache.clear()

sys.meta_path.insert(0, PartFinder())
sys.path_importer_cache.clear()
`

/** @param {string} url */
async function fetchEngineFile(url) {
  const response = await fetch(url)
  if (!response.ok) throw new Error(`${response.status} for ${url}`)
  return response
}

/**
 * Parts are compressed beforehand, since a host may compress nothing.
 * @param {string} url
 * @param {(bytes: number) => void} onBytes
 */
async function inflatedPart(url, onBytes) {
  const counter = new TransformStream({
    transform(chunk, stream) {
      onBytes(chunk.length)
      stream.enqueue(chunk)
    },
  })
  const body = /** @type {ReadableStream} */ ((await fetchEngineFile(url)).body)
  const inflated = body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"))
  return new Response(inflated).arrayBuffer()
}

/**
 * For an import, which cannot wait for a promise.
 * @param {string} url
 * @returns {ArrayBuffer} Empty if it failed.
 */
function fetchPartNow(url) {
  const request = new XMLHttpRequest()
  request.open("GET", url, false)
  request.responseType = "arraybuffer"
  try {
    request.send()
  } catch {
    return new ArrayBuffer(0)
  }
  return request.status === 200 ? request.response : new ArrayBuffer(0)
}

/**
 * An archive is a line of JSON that gives each file's length, and then the files.
 * @param {any} files Emscripten's file system.
 * @param {Uint8Array} archive
 */
function unpackPart(files, archive) {
  let start = archive.indexOf(10) + 1
  const lengths = JSON.parse(new TextDecoder().decode(archive.subarray(0, start)))
  const folders = new Set(Object.keys(lengths).map((name) => name.slice(0, name.lastIndexOf("/") + 1)))
  for (const folder of folders) files.mkdirTree(`${PYTHONS_FOLDER}/${folder}`)
  for (const [name, length] of Object.entries(lengths)) {
    files.writeFile(`${PYTHONS_FOLDER}/${name}`, archive.subarray(start, start + length), {canOwn: true})
    start += length
  }
}

/** @param {ArrayBuffer} source */
async function importFromBytes(source) {
  const url = URL.createObjectURL(new Blob([source], {type: "text/javascript"}))
  try {
    return await import(url)
  } finally {
    URL.revokeObjectURL(url)
  }
}

/**
 * @param {string} folder
 * @param {Record<string, Promise<ArrayBuffer>>} downloads
 */
async function bootPyodide(folder, downloads) {
  // Pyodide has no option to be handed its WebAssembly, and would wait for ever for one that does not compile.
  const usualFetch = globalThis.fetch, usualInstantiate = WebAssembly.instantiateStreaming
  const [loader, emscripten] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map((name) => downloads[name].then(importFromBytes)))
  try {
    return await new Promise((resolve, reject) => {
      // It asks for the standard library too, which is unpacked instead, as that is quicker to import from.
      globalThis.fetch = async (url, options) => (String(url).startsWith(folder) ? new Response() : usualFetch(url, options))
      WebAssembly.instantiateStreaming = async (_, imports) => {
        const instantiated = WebAssembly.instantiate(await downloads["pyodide.asm.wasm"], imports)
        instantiated.catch(reject)
        return instantiated
      }
      loader.loadPyodide({
        indexURL: folder,
        packageBaseUrl: folder,
        lockFileContents: {info: {abi_version: "2026_0", python: "3.14"}, packages: {}},
        createPyodideModule: emscripten.default,
        fsInit: async (/** @type {any} */ files) => unpackPart(files, new Uint8Array(await downloads.python)),
        env: {PYTHONPATH: PYTHONS_FOLDER, PYTHONDONTWRITEBYTECODE: "1"},
      }).then(resolve, reject)
    })
  } finally {
    globalThis.fetch = usualFetch
    WebAssembly.instantiateStreaming = usualInstantiate
  }
}

/** The parts that hold Python's libraries and ours. */
class LibraryParts {
  /** @type {Set<string>} */
  installed = new Set()
  /** @type {Map<string, ArrayBuffer>} */
  prefetched = new Map()
  prefetching = Promise.resolve()

  /** @param {any} pyodide @param {string} folder @param {EngineParts} manifest */
  constructor(pyodide, folder, manifest) {
    this.files = pyodide.FS
    this.folder = folder
    this.manifest = manifest
  }

  /** @param {string} part */
  has(part) {
    return this.installed.has(part)
  }

  /** @param {string} part @param {Uint8Array} archive */
  install(part, archive) {
    unpackPart(this.files, archive)
    this.installed.add(part)
    this.prefetchSoon(this.manifest.mayNeed[part] ?? [])
  }

  /** @param {string} part */
  fetchNow(part) {
    const packed = this.prefetched.get(part) ?? fetchPartNow(`${this.folder}${part}.bin`)
    this.prefetched.delete(part)
    return packed
  }

  /** One at a time, and late enough to leave the line to the first task. @param {string[]} parts */
  prefetchSoon(parts) {
    const prefetch = async (/** @type {string} */ part) => {
      if (this.has(part) || this.prefetched.has(part)) return
      this.prefetched.set(part, await (await fetchEngineFile(`${this.folder}${part}.bin`)).arrayBuffer())
    }
    setTimeout(() => {
      // One that fails is asked for again when it is imported.
      for (const part of parts) this.prefetching = this.prefetching.then(() => prefetch(part)).catch(() => {})
    }, PREFETCH_DELAY_MS)
  }
}

/** @param {unknown} cause @returns {never} */
function engineNotFetched(cause) {
  throw new Error(ENGINE_NOT_FETCHED, {cause})
}

/**
 * @param {string} folder An absolute URL that ends in a slash.
 * @param {string | null} game The game that is wanted first. The others arrive when they are imported.
 * @param {(fraction: number) => void} onProgress
 * @returns {Promise<any>} Pyodide.
 */
export async function startEngine(folder, game, onProgress) {
  if (!("DecompressionStream" in globalThis && "WebAssembly" in globalThis)) throw new Error(ENGINE_CANNOT_RUN)
  /** @type {EngineParts} */
  const manifest = await fetchEngineFile(`${folder}parts.json`).then((response) => response.json()).catch(engineNotFetched)
  const {sizes, later, mayNeed} = manifest
  const waiting = Object.keys(sizes).filter((part) => part !== game && Object.values(later).includes(part))
  const first = Object.keys(sizes).filter((part) => !waiting.includes(part))
  const total = first.reduce((sum, part) => sum + sizes[part], 0)
  let arrived = 0
  const count = (/** @type {number} */ bytes) => onProgress((DOWNLOADS_SHARE * (arrived += bytes)) / total)
  const downloads = Object.fromEntries(first.map((part) => [part, inflatedPart(`${folder}${part}.bin`, count).catch(engineNotFetched)]))
  const booted = bootPyodide(folder, downloads).catch(async (cause) => {
    await Promise.all(Object.values(downloads))
    throw new Error(ENGINE_CANNOT_RUN, {cause})
  })
  const [pyodide] = await Promise.all([booted, ...Object.values(downloads)])

  const parts = new LibraryParts(pyodide, folder, manifest)
  for (const part of first) if (!/^(pyodide\.|python$)/.test(part)) parts.install(part, new Uint8Array(await downloads[part]))
  pyodide.runPython(PART_FINDER, {globals: pyodide.toPy({later, parts, not_fetched: ENGINE_NOT_FETCHED})})
  parts.prefetchSoon(waiting.filter((part) => !Object.values(mayNeed).flat().includes(part)))
  onProgress(1)
  return pyodide
}
