// Plays the built site by touch, finding controls by the labels that a screen reader gets.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { launch, serve } from "../tools/browser.js";
import { SITE } from "../tools/places.js";

const touch = { hasTouch: true, isMobile: true };
export const PHONE = { viewport: { width: 412, height: 915 }, ...touch };
export const TABLET = { viewport: { width: 1180, height: 820 }, ...touch };
export const DESKTOP = { viewport: { width: 1366, height: 768 } };

/** A name for the test's own server that is not localhost, so that the browser treats it as plain http. */
export const HOME_NETWORK = "parlor.test";
/** Long enough for a slow machine without a GPU. Nothing waits this long unless it is failing. */
const PATIENCE = 60_000;
/** The app's outline follows a tap by up to this long. */
const BETWEEN_TAPS = 300;
const LONGEST_TEST = 600_000;

let browser;
before(async () => {
  browser = await launch([`--host-resolver-rules=MAP ${HOME_NETWORK} 127.0.0.1`]);
});
after(() => browser.close());

const fits = (label, wanted) => (wanted instanceof RegExp ? wanted.test(label) : label === wanted);

/** One tab. */
export class Tab {
  constructor(page, device) {
    Object.assign(this, { page, device, lastTap: 0 });
  }

  async until(look, what = String(look)) {
    for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await sleep(100)) {
      const found = await look();
      if (found) return found;
    }
    assert.fail(`Waited in vain for ${what} among\n${(await this.texts()).join("\n")}`);
  }

  ready() {
    return this.page.locator("#curtain").waitFor({ state: "hidden" });
  }

  /** Does something that loads the page again. */
  async throughLoad(act) {
    await Promise.all([this.page.waitForEvent("load"), act()]);
    await this.ready();
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  parts() {
    return this.page.locator("#outline > *").evaluateAll((nodes) =>
      nodes.map((node) => {
        const { x, y, width, height } = node.getBoundingClientRect();
        const plain = (text) => text.replace(/[\u2066-\u2069\u200e\u200f]/g, "");
        return {
          label: plain(node.ariaLabel ?? node.textContent),
          text: plain(node.textContent),
          description: node.getAttribute("aria-description"),
          id: node.dataset.id,
          isControl: /button|radio|switch|textbox/.test(node.role) && !node.ariaDisabled,
          checked: node.ariaChecked === "true",
          inReach: Boolean(node.dataset.inSight) && height >= 20,
          box: { x, y, width, height },
        };
      }),
    );
  }

  async texts() {
    return (await this.parts()).filter(({ id }) => id !== "announcement").map(({ text }) => text);
  }

  async control(wanted) {
    return (await this.parts()).find(({ isControl, label }) => isControl && fits(label, wanted));
  }

  expect(wanted) {
    const holds = (text) => (wanted instanceof RegExp ? wanted.test(text) : text.includes(wanted));
    return this.until(async () => (await this.texts()).find(holds), wanted);
  }

  /** The control, once it is in reach and has stopped moving. */
  reach(wanted) {
    let last;
    return this.until(async () => {
      const [previous, found] = [last, await this.control(wanted)];
      last = JSON.stringify(found?.box);
      if (found && !found.inReach) await this.scrollTowards(found.box);
      else if (found && previous === last) return found;
      await sleep(100);
    }, `the control ${wanted}`);
  }

  async scrollTowards({ x, y, width }) {
    const middle = this.page.viewportSize().height / 2;
    const distance = Math.sign(y - middle) * Math.min(Math.abs(y - middle), 0.6 * middle);
    if (this.device.hasTouch) {
      const protocol = await this.page.context().newCDPSession(this.page);
      const finger = (type, at) =>
        protocol.send("Input.dispatchTouchEvent", {
          type,
          touchPoints: at ? [{ x: x + width / 2, y: at }] : [],
        });
      await finger("touchStart", middle);
      for (const share of [0.2, 0.6, 1, 1]) await finger("touchMove", middle - share * distance);
      await sleep(150);
      await finger("touchEnd");
      await protocol.detach();
    } else {
      await this.page.mouse.move(x + width / 2, middle);
      await this.page.mouse.wheel(0, distance);
    }
    await sleep(400);
  }

  async tap(...labels) {
    for (const wanted of labels) {
      await sleep(Math.max(0, this.lastTap + BETWEEN_TAPS - Date.now()));
      await this.tapPart(await this.reach(wanted));
    }
  }

  async tapPart({ box: { x, y, width, height } }) {
    await this.page.locator("canvas:not([data-shielded])").waitFor();
    if (this.device.hasTouch) await this.page.touchscreen.tap(x + width / 2, y + height / 2);
    else await this.page.mouse.click(x + width / 2, y + height / 2);
    this.lastTap = Date.now();
  }

  /** Types as a soft keyboard does, with no key events. */
  async fill(label, text) {
    await this.tap(label);
    await this.page.locator("input:focus").waitFor({ state: "attached" });
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.insertText(text);
    await this.until(async () => (await this.control(label))?.text === text, text);
  }

  async choose(label, name, content) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.tap(label)]);
    await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
  }

  async download(label) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.tap(label)]);
    return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
  }

  /** All stored files as text, from the database itself. `changes` are written first. */
  files(changes = {}) {
    return this.page.evaluate(async (written) => {
      const answer = (request) =>
        new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const opening = indexedDB.open("parlor", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore("files");
      const database = await answer(opening);
      const files = database.transaction("files", "readwrite").objectStore("files");
      for (const [name, text] of Object.entries(written)) files.put(new TextEncoder().encode(text), name);
      const [names, contents] = await Promise.all([answer(files.getAllKeys()), answer(files.getAll())]);
      await new Promise((resolve) => files.transaction.addEventListener("complete", resolve));
      database.close();
      return Object.fromEntries(names.map((name, at) => [name, new TextDecoder().decode(contents[at])]));
    }, changes);
  }

  /** The actions of a room's saved game. */
  async actions(room) {
    const files = await this.files();
    const name = JSON.parse(files[`${room}/last-game.json`] ?? "null")?.game ?? `${room}/game.json`;
    return JSON.parse(files[name] ?? "null")?.record.actions ?? [];
  }

  /** Does something, and waits until the room's game has been saved with more actions. */
  async play(room, act) {
    const played = (await this.actions(room)).length;
    await act();
    await this.until(async () => (await this.actions(room)).length > played, "the action to be saved");
  }
}

/** A browser profile of its own. Any console error, or a request to another host, fails the test. */
class Profile {
  constructor(context, device, host, faults) {
    Object.assign(this, { context, device, host });
    context.setDefaultTimeout(PATIENCE);
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => {
      const { protocol, port } = new URL(request.url());
      if (protocol !== "blob:" && port !== new URL(host.url).port) faults.push(request.url());
    });
  }

  /** A tab that may not have reached Home. `files` are stored first. */
  async visit(address = "", files = undefined) {
    const tab = new Tab(await this.context.newPage(), this.device);
    const url = new URL(address, this.host.url);
    if (files) {
      await tab.page.route("**/blank", (route) =>
        route.fulfill({ contentType: "text/html", body: '<link rel="icon" href="data:,">' }),
      );
      await tab.page.goto(new URL("blank", url).href);
      await tab.files(files);
      await tab.page.unrouteAll();
    }
    await tab.page.goto(url.href);
    return tab;
  }

  /** A tab with the app running. */
  async open(address = "", files = undefined) {
    const tab = await this.visit(address, files);
    await tab.ready();
    return tab;
  }
}

/** Without animations a game is quick to play, even where WebGL is done in software. */
export const STILL = { "settings.json": '{"version": 1, "reduce_motion": true}' };

/** A test with a server of its own. `expected` matches the console errors that it provokes on purpose. */
export function browserTest(name, body, expected = undefined, server = serve) {
  test(name, { timeout: LONGEST_TEST }, async () => {
    const [host, faults, contexts] = [await server(SITE), [], []];
    const profile = async (device, options = {}) => {
      contexts.push(await browser.newContext({ ...device, ...options }));
      return new Profile(contexts.at(-1), device, host, faults);
    };
    try {
      await body({ host, profile });
    } finally {
      await Promise.all(contexts.map((context) => context.close()));
      await host.close();
      assert.deepEqual(
        faults.filter((fault) => !expected?.test(fault)),
        [],
      );
    }
  });
}
