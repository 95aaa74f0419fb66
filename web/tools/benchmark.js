// Measures the built site: its sizes, the time to Home, memory, frames at rest, and the expert's speed.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { launch, serve, thinkInWorker, thinkNatively } from "./browser.js";
import { SITE } from "./places.js";

/** @typedef {import("playwright-core").Page} Page */

const VISITS = 5;
const GAMES = 6;
const PHONE = { viewport: { width: 412, height: 915 }, hasTouch: true, isMobile: true };

/** @type {(bytes: number) => string} */
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(2)} MB`;
/** @type {(values: number[]) => number} */
const sum = (values) => values.reduce((total, value) => total + value, 0);
/** @type {(values: number[]) => string} */
const median = (values) => `${values.toSorted((a, b) => a - b)[values.length >> 1]?.toFixed(0)} ms`;
/** @type {(paths: string[]) => string} */
const gzipped = (paths) =>
  megabytes(
    sum([...new Set(paths)].map((path) => gzipSync(readFileSync(join(SITE, path || "index.html"))).length)),
  );

/**
 * Runs in the page before its own scripts, to count its frames and to find the app's memory.
 * @returns {void}
 */
function spy() {
  const seen = { frames: 0, memory: /** @type {unknown} */ (undefined) };
  Object.assign(globalThis, { seen });
  const { clear } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.clear = function (mask) {
    seen.frames += 1;
    clear.call(this, mask);
  };
  /** @type {(module: WebAssembly.Module, imports: WebAssembly.Imports) => Promise<WebAssembly.Instance>} */
  const instantiate = WebAssembly.instantiate;
  /** @type {typeof instantiate} */
  const watched = async (module, imports) => {
    const instance = await instantiate(module, imports);
    seen.memory = instance.exports.memory;
    return instance;
  };
  Object.assign(WebAssembly, { instantiate: watched });
}

/**
 * @param {Page} page
 * @returns {Promise<{ time: number, paths: string[] }>} When Home was shown, and what was fetched by then.
 */
async function visit(page) {
  await page.goto(host.url);
  await page.locator("#curtain").waitFor({ state: "hidden" });
  const { time, urls } = await page.evaluate(() => {
    const home = performance.getEntriesByName("home")[0]?.startTime ?? Number.NaN;
    const before = performance.getEntriesByType("resource").filter(({ startTime }) => startTime < home);
    return { time: home, urls: before.map(({ name }) => name) };
  });
  await page.evaluate(async () => void (await navigator.serviceWorker.ready));
  return { time, paths: [host.url, ...urls].map((url) => url.slice(host.url.length)) };
}

const native = thinkNatively(GAMES, "release");
const [host, browser] = await Promise.all([serve(SITE), launch()]);
const [firsts, seconds] = /** @type {[number[], number[]]} */ ([[], []]);
for (let round = 0; round < VISITS; round += 1) {
  const context = await browser.newContext(PHONE);
  const first = await visit(await context.newPage());
  await context.pages()[0]?.close();
  firsts.push(first.time);
  seconds.push((await visit(await context.newPage())).time);
  await context.close();
  if (round === 0) {
    console.log(`Before Home, gzipped: ${gzipped(first.paths)}`);
    console.log(`With all that is cached unasked: ${gzipped(host.asked)}`);
  }
}
console.log(
  `To Home, median of ${VISITS}: ${median(firsts)} on a first visit, ${median(seconds)} on a second`,
);

const page = await browser.newPage(PHONE);
await page.addInitScript(spy);
await visit(page);
const protocol = await page.context().newCDPSession(page);
/** @type {(screen: string) => Promise<void>} */
const rest = async (screen) => {
  await sleep(8000);
  const before = Number(await page.evaluate("seen.frames"));
  await sleep(5000);
  const frames = Number(await page.evaluate("seen.frames")) - before;
  const memory = Number(await page.evaluate("seen.memory.buffer.byteLength"));
  await protocol.send("HeapProfiler.collectGarbage");
  const { usedSize } = await protocol.send("Runtime.getHeapUsage");
  console.log(
    `${screen}: ${frames} frames in 5 s at rest; ${megabytes(memory)} of wasm memory, ${megabytes(usedSize)} of JavaScript`,
  );
};
await rest("Home");
for (const label of ["Dreidel", "Start the game"]) {
  await page.getByRole("button", { name: label, exact: true }).dispatchEvent("click");
}
await rest("The Dreidel table");

const inWorker = await thinkInWorker(page, native);
for (const [place, thoughts] of Object.entries({ natively: native, "in the Worker": inWorker })) {
  const times = thoughts.map(({ milliseconds }) => milliseconds);
  const [mean, longest] = [sum(times) / times.length, Math.max(...times)];
  console.log(
    `The expert ${place}: ${mean.toFixed(1)} ms a move over ${times.length} moves, at most ${longest.toFixed(0)} ms`,
  );
}
await browser.close();
host.close();
