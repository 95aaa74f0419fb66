// Draws the home screen's icons from the logo.

import { readFile } from "node:fs/promises";
import { initWasm, Resvg } from "@resvg/resvg-wasm";

/** @returns {Promise<Map<string, Uint8Array | string>>} By their paths in the site. */
export async function makeIcons() {
  await initWasm(readFile(new URL("../node_modules/@resvg/resvg-wasm/index_bg.wasm", import.meta.url)));
  const logo = await readFile(new URL("../../assets/art/logo.svg", import.meta.url), "utf8");

  /** @type {(svg: string, value: number) => Uint8Array} */
  const draw = (svg, value) => new Resvg(svg, { fitTo: { mode: "width", value } }).render().asPng();
  /**
   * The system cuts its own shape out of these, so they have no frame and no clear corners.
   * @type {(margin: number) => string}
   */
  const filled = (margin) => {
    const [from, side] = [-margin, 256 + 2 * margin];
    return logo
      .replace('viewBox="0 0 256 256"', `viewBox="${from} ${from} ${side} ${side}"`)
      .replace(
        /<rect x="8".*\n<rect.*/,
        `<rect x="${from}" y="${from}" width="${side}" height="${side}" fill="url(#room)"/>`,
      );
  };
  return new Map(
    Object.entries({
      "icons/logo.svg": logo,
      "icons/plain-192.png": draw(logo, 192),
      "icons/plain-512.png": draw(logo, 512),
      "icons/maskable-512.png": draw(filled(32), 512),
      "icons/apple-180.png": draw(filled(0), 180),
    }),
  );
}
