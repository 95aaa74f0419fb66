// Cuts the site's fonts. src/platform/native bundles the same DejaVu, whole, on the other platforms.

import { readFile } from "node:fs/promises";
import subsetFont from "subset-font";

/**
 * @typedef {object} Cut
 * @property {string} name
 * @property {string} family Fonts of one family differ only in weight.
 * @property {string} source In node_modules.
 * @property {string} [only] The characters to keep, if not all.
 * @property {string} [letters] A pattern for the characters that call for it.
 */

/** @type {(first: number, last: number) => string} */
const range = (first, last) =>
  String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, at) => first + at));

/** What Parlor's own words need and Slint's Inter lacks: Hebrew, marks of direction, and the suits. */
const OWN = ` ${range(0x590, 0x5ff)}${range(0x200e, 0x200f)}${range(0x2066, 0x2069)}${range(0x2660, 0x2667)}`;

/** @type {(name: string, family: string, file: string) => Cut} */
const dejavu = (name, family, file) => ({ name, family, source: `dejavu-fonts-ttf/ttf/${file}.ttf` });

/** @type {(name: string, subset: string, letters: string) => Cut} */
const noto = (name, subset, letters) => ({
  name,
  family: name,
  source: `@fontsource/${name}/files/${name}-${subset}-400-normal.woff2`,
  letters,
});

/** Han characters, and the punctuation and full-width forms that go with them. */
const HAN = String.raw`[\p{sc=Han}\u3000-\u303f\uff00-\uffef]`;

export const FIRST = [
  { ...dejavu("first", "First", "DejaVuSans"), only: OWN },
  { ...dejavu("first-bold", "First", "DejaVuSans-Bold"), only: OWN },
];

export const LATER = [
  dejavu("sans", "DejaVu Sans", "DejaVuSans"),
  dejavu("sans-bold", "DejaVu Sans", "DejaVuSans-Bold"),
  dejavu("mono", "DejaVu Sans Mono", "DejaVuSansMono"),
];

/** In the order of trying. Japanese comes first by its kana, and again for the Han that only it has. */
export const SCRIPTS = [
  noto("noto-sans-jp", "japanese", String.raw`[\p{sc=Hiragana}\p{sc=Katakana}\u30fb\u30fc]`),
  noto("noto-sans-kr", "korean", String.raw`\p{sc=Hangul}`),
  noto("noto-sans-sc", "chinese-simplified", HAN),
  noto("noto-sans-tc", "chinese-traditional", String.raw`${HAN}|\p{sc=Bopomofo}`),
  noto("noto-sans-jp", "japanese", HAN),
  noto("noto-sans-arabic", "arabic", String.raw`\p{scx=Arabic}`),
  noto("noto-sans-devanagari", "devanagari", String.raw`\p{scx=Devanagari}`),
  noto("noto-sans-thai", "thai", String.raw`\p{sc=Thai}`),
  noto("noto-emoji", "emoji", String.raw`\p{Extended_Pictographic}|\p{Regional_Indicator}`),
];

/** @type {(path: string) => Promise<Buffer>} */
const fromPackage = (path) => readFile(new URL(`../node_modules/${path}`, import.meta.url));

/**
 * @param {Cut} cut
 * @returns {Promise<Uint8Array>} TrueType, the only kind that Slint reads.
 */
export async function makeFont({ source, only }) {
  const options = { targetFormat: "sfnt", noHinting: true, keepAllGlyphs: !only };
  return subsetFont(await fromPackage(source), only, options);
}

/** @returns {Promise<string>} The fonts' licences, which must go wherever the fonts go. */
export async function fontLicences() {
  const homes = [...LATER, ...SCRIPTS].map(({ source }) => source.replace(/\/(ttf|files)\/.*/, ""));
  /** @type {(home: string) => Promise<string>} */
  const licence = async (home) => `${home}\n\n${await fromPackage(`${home}/LICENSE`)}`;
  const inWorker =
    "KaTeX's fonts, by Khan Academy, are in the Worker, under the SIL Open Font License 1.1 below.";
  return [inWorker, ...(await Promise.all([...new Set(homes)].map(licence)))].join("\n\n\n");
}
