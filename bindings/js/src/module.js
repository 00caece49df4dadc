// Loading a WebAssembly module, and handing it bytes.

const encoder = new TextEncoder();

/** A function that loads a module the first time that it is called, and again after a failure.
 * @param {(source: {module_or_path: any}) => Promise<unknown>} instantiate @param {URL} url
 * @returns {() => Promise<unknown>} */
export function loader(instantiate, url) {
  /** @type {Promise<unknown> | undefined} */
  let loading;
  return () => {
    loading ??= read(url).then((content) => instantiate({ module_or_path: content }));
    loading.catch(() => (loading = undefined));
    return loading;
  };
}

/** @param {URL} url @returns {Promise<ArrayBuffer | Uint8Array>} */
async function read(url) {
  // Node cannot fetch a file. The name is in a variable, so that bundlers leave it alone.
  const files = "node:fs/promises";
  if (url.protocol === "file:") return (await import(/* @vite-ignore */ /* webpackIgnore: true */ files)).readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: status ${response.status}`);
  return response.arrayBuffer();
}

/** @param {string | Uint8Array} data @returns {Uint8Array} */
export function bytes(data) {
  if (typeof data === "string") return encoder.encode(data);
  if (!ArrayBuffer.isView(data)) throw new TypeError("give a string or a Uint8Array");
  return data;
}
