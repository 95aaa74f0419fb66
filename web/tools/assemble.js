// Puts the site together from the page's files and the compiled modules. docs/web.md shows its layout.

import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { FIRST, fontLicences, LATER, makeFont, SCRIPTS } from "./fonts.js";
import { makeIcons } from "./icons.js";
import { GENERATED, WEB } from "./places.js";

/** @typedef {Map<string, Uint8Array | string>} Files */

/** @type {(contents: Iterable<Uint8Array | string>) => string} */
function fingerprint(contents) {
  const hash = createHash("sha256");
  for (const content of contents) hash.update(content);
  return hash.digest("hex").slice(0, 12);
}

/**
 * @param {string} folder
 * @param {RegExp} names
 * @returns {Promise<Files>}
 */
async function readAll(folder, names) {
  /** @type {Files} */
  const files = new Map();
  for (const name of (await readdir(folder)).filter((found) => names.test(found)).sort()) {
    files.set(name, await readFile(join(folder, name)));
  }
  return files;
}

/**
 * Makes the fonts, and `contents.js`, from which the page learns of them and of the modules.
 * @param {Files} own The version's files.
 * @param {Files} lasting The files that are fetched only when needed, and outlive a version.
 * @returns {Promise<void>}
 */
async function addContents(own, lasting) {
  /** @type {(path: string) => { path: string, size: number }} */
  const asset = (path) => ({ path, size: own.get(path)?.length ?? 0 });
  /** @type {(cut: import("./fonts.js").Cut) => Promise<object>} */
  const font = async (cut) => {
    const { name, family, letters } = cut;
    const content = await makeFont(cut);
    const path = letters ? `fonts/${name}-${fingerprint([content])}.ttf` : `${name}.ttf`;
    (letters ? lasting : own).set(path, content);
    return { path: letters ? `../${path}` : path, size: content.length, family, letters };
  };
  /** @type {(cuts: import("./fonts.js").Cut[]) => Promise<object[]>} */
  const fonts = (cuts) => Promise.all(cuts.map(font));
  const contents = {
    APP: asset("parlor_bg.wasm"),
    WORKER: asset("parlor_worker_bg.wasm"),
    FIRST_FONTS: await fonts(FIRST),
    LATER_FONTS: await fonts(LATER),
    SCRIPT_FONTS: await fonts(SCRIPTS),
  };
  const lines = Object.entries(contents).map(
    ([name, value]) => `export const ${name} = ${JSON.stringify(value)};\n`,
  );
  own.set("contents.js", lines.join(""));
  await writeFile(join(GENERATED, "contents.js"), lines.join(""));
}

/**
 * @param {string} site The folder to make, in place of whatever is there.
 * @param {Record<string, string>} [extra] More files for the version, which make it another version.
 * @returns {Promise<void>}
 */
export async function assemble(site, extra = {}) {
  /** @type {(path: string) => Promise<string>} */
  const source = (path) => readFile(join(WEB, path), "utf8");
  /** @type {Files} */
  const own = new Map([
    ...(await readAll(join(WEB, "page"), /\.(js|css)$/)),
    ...(await readAll(join(WEB, "join"), /^line\.js$/)),
    ...(await readAll(GENERATED, /^parlor.*\.(js|wasm)$/)),
    ...Object.entries(extra),
  ]);
  /** @type {Files} */
  const lasting = new Map([["fonts/licences.txt", await fontLicences()]]);
  await addContents(own, lasting);
  const common = (await makeIcons()).set("manifest.json", await source("page/manifest.json"));
  const [template, serviceWorker] = await Promise.all([
    source("page/index.html"),
    source("service-worker/service-worker.js"),
  ]);

  const sorted = [...own.keys()].sort().map((name) => own.get(name) ?? "");
  const version = `v-${fingerprint([...sorted, ...common.values(), template, serviceWorker])}`;
  const modules = [...own.keys()].filter((name) => name.endsWith(".js") && !name.endsWith("worker.js"));
  const preloads = modules.map((name) => `<link rel="modulepreload" href="${version}/${name}">`);
  const page = template.replaceAll("%VERSION%", version).replace("<!--PRELOADS-->", preloads.join("\n    "));
  for (const [name, content] of own.set("page.txt", page)) common.set(`${version}/${name}`, content);

  // The large icons are fetched once, by whoever installs the app.
  const files = [...common.keys()].filter((path) => !/-(180|512)\.png$/.test(path));
  const cached = JSON.stringify({ version, files });
  lasting.set("index.html", page);
  lasting.set("service-worker.js", serviceWorker.replace('"%SITE%"', JSON.stringify(cached)));
  await rm(site, { recursive: true, force: true });
  for (const [path, content] of [...common, ...lasting]) {
    await mkdir(dirname(join(site, path)), { recursive: true });
    await writeFile(join(site, path), content);
  }
}
