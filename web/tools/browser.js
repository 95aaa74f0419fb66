// A Chromium, and a server or a relay on loopback, for the tests and the benchmark.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";
import sirv from "sirv";
import { ROOT } from "./places.js";

/** The site is served from here, to show that it needs no root of its own. */
const SUB_PATH = "/games/parlor/";

/**
 * @param {string[]} [flags]
 * @returns {Promise<import("playwright-core").Browser>} That in `$CHROMIUM`, or else `chromium` in PATH.
 */
export function launch(flags = []) {
  const find = () => execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? find(),
    // WebGL in software, for machines without a GPU.
    args: ["--enable-unsafe-swiftshader", ...flags],
  });
}

/**
 * @typedef {object} Host
 * @property {string} url
 * @property {string} folder What is served. It can be changed at any time.
 * @property {(path: string) => boolean} refuses Says which requests get their connection cut.
 * @property {string[]} asked The paths of all requests so far, without the sub-path.
 * @property {() => void} close
 */

/**
 * @param {string} folder
 * @returns {Promise<Host>}
 */
export async function serve(folder) {
  const server = createServer((request, response) => {
    const path = request.url?.startsWith(SUB_PATH) ? request.url.slice(SUB_PATH.length) : undefined;
    if (path === undefined) return void response.writeHead(404).end();
    host.asked.push(path);
    if (host.refuses(path)) return void request.socket.destroy();
    request.url = `/${path}`;
    sirv(host.folder, { dev: true, etag: true })(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const close = () => server.close().closeAllConnections();
  /** @type {Host} */
  const host = { url: `http://127.0.0.1:${port}${SUB_PATH}`, folder, refuses: () => false, asked: [], close };
  return host;
}

/**
 * @param {"debug" | "release"} profile
 * @param {string} path
 * @returns {string}
 */
function built(profile, path) {
  return join(resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target"), profile, path);
}

/**
 * @typedef {object} Relay
 * @property {string} url
 * @property {() => Promise<unknown>} close Kills it.
 * @property {() => Promise<void>} start Runs it again, at the same address.
 */

/**
 * @param {string} site
 * @returns {Promise<Relay>} `parlor-relay`, serving that folder.
 */
export async function serveByRelay(site) {
  // Its own tests build it with the whole workspace's features, and so share the app's build.
  execFileSync("cargo", "test --quiet --locked --workspace --test sockets --no-run".split(" "), {
    cwd: ROOT,
  });
  /** @type {Relay} */
  const relay = {
    url: "http://127.0.0.1:0/",
    close: async () => {},
    start: async () => {
      const child = spawn(built("debug", "parlor-relay"), [
        "--listen",
        new URL(relay.url).host,
        "--site",
        site,
      ]);
      const ended = once(child, "exit");
      relay.close = () => Promise.all([child.kill("SIGKILL"), ended]);
      relay.url = await new Promise((listening, failed) => {
        createInterface(child.stderr).once("line", (line) => listening(`${line.split(" ").at(-1)}/`));
        ended.then(() => failed(new Error("parlor-relay has stopped")));
      });
    },
  };
  await relay.start();
  return relay;
}

/** @typedef {{ request: number[], reply: number[], milliseconds: number }} Thought */

/**
 * @param {number} games
 * @param {"dev" | "release"} profile
 * @returns {Thought[]} Every move of that many games, as the native expert made it.
 */
export function thinkNatively(games, profile) {
  // With the whole workspace's features, it shares what the app's build has compiled.
  const command = `build --quiet --locked --profile ${profile} --workspace --example expert-moves`;
  execFileSync("cargo", command.split(" "), { cwd: ROOT });
  const program = built(profile === "dev" ? "debug" : profile, "examples/expert-moves");
  const lines = execFileSync(program, [String(games)], { encoding: "utf8", maxBuffer: 1 << 28 });
  return lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/**
 * @param {import("playwright-core").Page} page With the site open.
 * @param {Thought[]} thoughts
 * @returns {Promise<Thought[]>} The same requests, as the page's Worker answers them.
 */
export function thinkInWorker(page, thoughts) {
  return page.evaluate(async (all) => {
    const main = document.querySelector("script")?.src;
    const { perform } = await import(new URL("jobs.js", main).href);
    const answers = [];
    for (const { request } of all) {
      const start = performance.now();
      const reply = [...(await perform(Uint8Array.from(request)).reply)];
      answers.push({ request, reply, milliseconds: performance.now() - start });
    }
    return answers;
  }, thoughts);
}
