// Starts Python in a worker, from the folder that publishing/site/engine.py writes.

/**
 * @typedef {object} EngineParts
 * @property {Record<string, number>} sizes Each part's bytes, as sent.
 * @property {Record<string, string>} later The part that holds a module, for modules outside the first download.
 */

const ENGINE_NOT_FETCHED = "The game could not be downloaded. Check your connection, and try again."
const PREFETCH_DELAY = 3000

const PART_FINDER = `
import importlib, sys, zlib

class PartFinder:
    """Finds nothing itself, but puts a module's files where the usual finders will look."""

    def find_spec(self, name, path=None, target=None):
        if part := later.pop(name, None):
            packed = fetch_now(part)
            if not packed:
                later[name] = part
                from pacific_widgets import Error
                raise Error(not_fetched)
            unpack(zlib.decompress(packed.to_bytes(), wbits=31))
            importlib.invalidate_caches()

sys.meta_path.insert(0, PartFinder())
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
 * @returns {ArrayBuffer | undefined}
 */
function fetchPartNow(url) {
  const request = new XMLHttpRequest()
  request.open("GET", url, false)
  request.responseType = "arraybuffer"
  try {
    request.send()
  } catch {
    return undefined
  }
  return request.status === 200 ? request.response : undefined
}

/**
 * An archive is a line of JSON that gives each file's length, and then the files.
 * @param {any} files Emscripten's file system.
 * @param {string} root
 * @param {Uint8Array} archive
 */
function unpackPart(files, root, archive) {
  let start = archive.indexOf(10) + 1
  const lengths = JSON.parse(new TextDecoder().decode(archive.subarray(0, start)))
  const folders = new Set(Object.keys(lengths).map(name => name.slice(0, name.lastIndexOf("/") + 1)))
  for (const folder of folders) files.mkdirTree(`${root}/${folder}`)
  for (const [name, length] of Object.entries(lengths)) {
    files.writeFile(`${root}/${name}`, archive.subarray(start, start + length), {canOwn: true})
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
 * @param {Record<string, Promise<ArrayBuffer>>} parts
 */
async function bootPyodide(folder, parts) {
  const [loader, emscripten] = await Promise.all([
    parts["pyodide.mjs"].then(importFromBytes),
    parts["pyodide.asm.mjs"].then(importFromBytes),
  ])
  // Pyodide takes these two files only from fetch, so fetch hands it ours.
  const types = {"pyodide.asm.wasm": "application/wasm", "python_stdlib.zip": "application/zip"}
  const usualFetch = globalThis.fetch
  globalThis.fetch = async (url, options) => {
    const [name, type] = Object.entries(types).find(([name]) => String(url) === folder + name) ?? []
    return name && type ? new Response(await parts[name], {headers: {"Content-Type": type}}) : usualFetch(url, options)
  }
  try {
    return await loader.loadPyodide({
      indexURL: folder,
      packageBaseUrl: folder,
      lockFileContents: {info: {abi_version: "2026_0", python: "3.14"}, packages: {}},
      createPyodideModule: emscripten.default,
    })
  } finally {
    globalThis.fetch = usualFetch
  }
}

/**
 * @param {any} pyodide
 * @param {string} folder
 * @param {string} root Where libraries go.
 * @param {Record<string, string>} later
 */
function fetchPartsWhenImported(pyodide, folder, root, later) {
  /** @type {Map<string, ArrayBuffer>} */
  const prefetched = new Map()
  const globals = pyodide.toPy({
    later,
    not_fetched: ENGINE_NOT_FETCHED,
    fetch_now: (/** @type {string} */ part) => prefetched.get(part) ?? fetchPartNow(`${folder}${part}.bin`),
    unpack: (/** @type {any} */ archive) => unpackPart(pyodide.FS, root, archive.toJs()),
  })
  pyodide.runPython(PART_FINDER, {globals})
  setTimeout(async () => {
    for (const part of new Set(Object.values(later))) {
      const packed = await fetchEngineFile(`${folder}${part}.bin`).then(response => response.arrayBuffer()).catch(() => null)
      if (packed) prefetched.set(part, packed)
    }
  }, PREFETCH_DELAY)
}

/**
 * @param {string} folder An absolute URL that ends in a slash.
 * @param {string | null} game The game that is wanted first. The others arrive when they are imported.
 * @param {(fraction: number) => void} onProgress
 * @returns {Promise<any>} Pyodide.
 */
export async function startEngine(folder, game, onProgress) {
  /** @type {(cause: unknown) => never} */
  const notFetched = cause => {
    throw new Error(ENGINE_NOT_FETCHED, {cause})
  }
  /** @type {EngineParts} */
  const {sizes, later} = await fetchEngineFile(`${folder}parts.json`).then(response => response.json()).catch(notFetched)
  delete later[`pacific_widgets.games.${game}`]
  const first = Object.keys(sizes).filter(name => !Object.values(later).includes(name))
  const total = first.reduce((sum, name) => sum + sizes[name], 0)
  let arrived = 0
  const count = (/** @type {number} */ bytes) => onProgress((0.9 * (arrived += bytes)) / total)
  const parts = Object.fromEntries(first.map(name => [name, inflatedPart(`${folder}${name}.bin`, count).catch(notFetched)]))
  const [pyodide] = await Promise.all([bootPyodide(folder, parts), ...Object.values(parts)])
  const root = pyodide.runPython("import site; site.getsitepackages()[0]")
  for (const name of first.filter(name => !name.includes("."))) unpackPart(pyodide.FS, root, new Uint8Array(await parts[name]))
  fetchPartsWhenImported(pyodide, folder, root, later)
  pyodide.runPython("import importlib; importlib.invalidate_caches()")
  onProgress(1)
  return pyodide
}
