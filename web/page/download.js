// Fetches the site's large files.

/**
 * A file of the site. Its size is known from the build, since a server that compresses does not say it.
 * @typedef {{ path: string, size: number }} Asset
 */

/**
 * @param {string} path Relative to this version's folder.
 * @returns {URL}
 */
export function locate(path) {
  return new URL(path, import.meta.url);
}

/**
 * @param {Asset} asset
 * @param {(bytes: number) => void} [received] Called for each piece that arrives.
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function download({ path, size }, received) {
  const response = await fetch(locate(path));
  if (!response.ok || !response.body) throw new Error(`${path}: ${response.status}`);
  const [bytes, reader] = [new Uint8Array(size), response.body.getReader()];
  let filled = 0;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    bytes.set(piece.value, filled);
    filled += piece.value.length;
    received?.(piece.value.length);
  }
  if (filled !== size) throw new Error(`${path}: ${filled} bytes of ${size}`);
  return bytes;
}
