// Keeps a folder of Python's in IndexedDB. Each file is written by itself, so two tabs never rub out each other's.

/** @typedef {{path: string, data?: Uint8Array, changed?: number}} Stored With no data, it has been deleted. */

const FILES = "files"

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function outcomeOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result)
    request.onerror = () => reject(request.error)
  })
}

export class Store {
  /** How each file was when it was last stored. @type {Map<string, string>} */
  known = new Map()
  /** @type {IDBDatabase | null} */
  database = null

  /** @param {any} files Emscripten's file system. @param {string} folder @param {string} name */
  constructor(files, folder, name) {
    this.files = files
    this.folder = folder
    this.name = name
    this.otherTabs = new BroadcastChannel(name)
    this.otherTabs.onmessage = ({data}) => this.take(data)
    files.mkdirTree(folder)
  }

  async open() {
    const request = indexedDB.open(this.name)
    request.onupgradeneeded = () => request.result.createObjectStore(FILES, {keyPath: "path"})
    this.database = await outcomeOf(request)
    this.database.onclose = () => (this.database = null)
    return this.database
  }

  async restore() {
    this.take(await outcomeOf((await this.open()).transaction(FILES).objectStore(FILES).getAll()))
  }

  /** @param {Stored[]} records */
  take(records) {
    const {files, known} = this
    for (const {path, data, changed} of records) {
      if (data) {
        files.mkdirTree(path.slice(0, path.lastIndexOf("/")))
        files.writeFile(path, data)
        files.utime(path, changed, changed)
        known.set(path, this.versionOf(path))
      } else if (known.delete(path) && files.analyzePath(path).exists) {
        files.unlink(path)
      }
    }
  }

  /** Python replaces a file whole, which gives it another inode. @param {string} path */
  versionOf(path) {
    const {ino, mtime} = this.files.stat(path)
    return `${ino} ${mtime.getTime()}`
  }

  /** @param {string} folder @returns {string[]} */
  pathsIn(folder) {
    const {files} = this, names = files.readdir(folder).filter((/** @type {string} */ name) => !name.startsWith("."))
    return names.flatMap((/** @type {string} */ name) => {
      const path = `${folder}/${name}`
      return files.isDir(files.stat(path).mode) ? this.pathsIn(path) : path
    })
  }

  /** Whatever could not be written is tried again next time. */
  async keep() {
    const {files, known} = this, now = new Map(this.pathsIn(this.folder).map((path) => [path, this.versionOf(path)]))
    const paths = [...new Set([...now.keys(), ...known.keys()])].filter((path) => now.get(path) !== known.get(path))
    if (!paths.length) return
    const records = paths.map((path) => (now.has(path) ? {path, data: files.readFile(path), changed: files.stat(path).mtime.getTime()} : {path}))
    const transaction = (this.database ?? (await this.open())).transaction(FILES, "readwrite"), stored = transaction.objectStore(FILES)
    for (const record of records) {
      if (record.data) stored.put(record)
      else stored.delete(record.path)
    }
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve
      transaction.onabort = () => reject(transaction.error)
    })
    for (const path of paths) {
      if (now.has(path)) known.set(path, /** @type {string} */ (now.get(path)))
      else known.delete(path)
    }
    this.otherTabs.postMessage(records)
  }
}
