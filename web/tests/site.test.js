// The site as a whole: installing, no network, updates, plain http, and what it says when it cannot run.

import assert from "node:assert/strict";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { assemble } from "../tools/assemble.js";
import { browserTest, HOME_NETWORK, PHONE, STILL, TABLET } from "./driver.js";
import { importSheet, SHEET, spin } from "./steps.js";

const version = (tab) => tab.page.evaluate(() => document.querySelector("script").src);
const versionsKept = (tab) =>
  tab.page.evaluate(async () => (await caches.keys()).filter((name) => name.includes("/v-")));
const installed = (tab) =>
  tab.until(() => tab.page.evaluate(() => navigator.serviceWorker.controller !== null));

browserTest("after one visit it can be installed, and starts with no network", async ({ host, profile }) => {
  const tablet = await profile(TABLET);
  const first = await tablet.open();
  await installed(first);
  const protocol = await tablet.context.newCDPSession(first.page);
  const { installabilityErrors } = await protocol.send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
  await first.page.close();

  host.refuses = () => true;
  const tab = await tablet.open("index.html?from=a-link#quiz");
  await importSheet(tab);
  await tab.tap("Keep and play", "Start the game", "Cats for 100");
  await tab.expect("Do cats purr?");
});

browserTest(
  "a new version arrives whole, and never restarts a game",
  async ({ host, profile }) => {
    const phone = await profile(PHONE);
    const tab = await phone.open("#dreidel", STILL);
    await tab.tap("Start the game");
    await installed(tab);
    const old = await version(tab);
    const lookForUpdate = () =>
      tab.page.evaluate(async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        while (installing && !/activated|redundant/.test(installing.state)) {
          await new Promise((resolve) => installing.addEventListener("statechange", resolve));
        }
        return installing?.state;
      });

    host.folder = await mkdtemp(join(tmpdir(), "parlor-"));
    await assemble(host.folder, { "news.txt": "Another version." });
    host.refuses = (path) => path.endsWith("news.txt");
    assert.equal(await lookForUpdate(), "redundant");
    await tab.reload();
    assert.equal(await version(tab), old);

    host.refuses = () => false;
    await tab.page.evaluate("globalThis.isSamePage = true");
    await lookForUpdate();
    await spin(tab);
    assert.equal(await tab.page.evaluate("globalThis.isSamePage"), true);
    assert.ok(await tab.page.evaluate(async (main) => (await fetch(new URL("worker.js", main))).ok, old));

    await rm(host.folder, { recursive: true });
    host.refuses = () => true;
    await tab.reload();
    const folder = new URL("./", await version(tab)).href;
    assert.ok(!old.startsWith(folder));
    await spin(tab);
    assert.equal((await tab.actions("dreidel")).length, 2);
    await tab.until(async () => (await versionsKept(tab)).join() === folder, "the old version to go");
  },
  /Failed to execute 'addAll'/,
);

browserTest("it plays, imports and saves from a plain http address", async ({ host, profile }) => {
  const tab = await (await profile(TABLET)).open(`${host.url.replace("127.0.0.1", HOME_NETWORK)}#quiz`);
  assert.equal(await tab.page.evaluate("isSecureContext"), false);
  await importSheet(tab);
  await tab.tap("Keep and play", "Start the game");
  await tab.play("quiz", () => tab.tap("Cats for 100"));
  await tab.reload();
  await tab.expect("Do cats purr?");
});

browserTest("the font for another script is fetched when it is met, and kept", async ({ host, profile }) => {
  const tablet = await profile(TABLET);
  const tab = await tablet.open("#quiz");
  await installed(tab);
  const fonts = () =>
    host.asked.flatMap((path) => path.match(/^fonts\/noto-sans-([a-z]+)/)?.[1] ?? []).sort();
  assert.deepEqual(fonts(), []);
  const text = "这是什么 これは 고양이 قطة बिल्ली";
  const lacking = (on) =>
    on.page.evaluate(async (letters) => {
      const { started } = await import(new URL("app.js", document.querySelector("script").src));
      return (await started).lacking(letters);
    }, text);
  assert.equal(await lacking(tab), "这是什么これは고양이बिल्ली");
  await importSheet(tab, SHEET.replace("Do cats purr?", text));
  await tab.tap("Keep and play", "Start the game");
  await tab.play("quiz", () => tab.tap("Cats for 100"));
  await tab.until(async () => (await lacking(tab)) === "");
  assert.deepEqual(fonts(), ["devanagari", "jp", "kr", "sc"]);

  host.refuses = () => true;
  await tab.reload();
  await tab.until(async () => (await lacking(tab)) === "");
});

browserTest(
  "without WebGL 2 it says so, in the user's language, and downloads nothing",
  async ({ host, profile }) => {
    const phone = await profile(PHONE, { locale: "he-IL" });
    await phone.context.addInitScript("HTMLCanvasElement.prototype.getContext = () => null");
    const { page } = await phone.visit();
    await page.getByText("צריך WebGL 2").waitFor();
    assert.ok(!host.asked.some((path) => path.endsWith(".wasm")));
  },
);

browserTest(
  "a download that fails says so, and can be tried again",
  async ({ host, profile }) => {
    host.refuses = (path) => path.endsWith(".wasm");
    const tab = await (await profile(PHONE)).visit();
    await tab.page.getByText("Parlor could not be downloaded").waitFor();
    host.refuses = () => false;
    await tab.throughLoad(() => tab.page.getByRole("button", { name: "Reload" }).tap());
    await tab.expect("Dreidel");
    assert.equal(await tab.page.locator("progress").getAttribute("value"), "1");
  },
  /Failed to load resource/,
);

browserTest(
  "after a panic it says so, and a reload goes back into the game",
  async ({ profile }) => {
    const phone = await profile(PHONE);
    const first = await phone.open("#dreidel", STILL);
    await first.tap("Start the game");
    await spin(first);
    await first.page.close();

    const tab = await phone.visit("icons/logo.svg");
    await tab.page.addInitScript(() => {
      if (sessionStorage.hasFailed) return;
      sessionStorage.hasFailed = true;
      // Rust's generator panics where the system has no randomness.
      crypto.getRandomValues = () => {
        throw new Error("No randomness.");
      };
    });
    await tab.page.goto(`${phone.host.url}#dreidel`);
    await tab.page.getByText("panicked at").or(tab.page.getByLabel("Spin the dreidel")).first().waitFor();
    if (await tab.page.locator("#curtain").isHidden()) await tab.tap("Spin the dreidel");
    await tab.page.getByText("Parlor has run into a fault").waitFor();
    await tab.throughLoad(() => tab.page.getByRole("button", { name: "Reload" }).tap());
    await spin(tab);
    assert.equal((await tab.actions("dreidel")).length, 2);
  },
  /unreachable|404/,
);

browserTest("a lost WebGL context ends in a reload into the game", async ({ profile }) => {
  const tab = await (await profile(PHONE)).open("#dreidel", STILL);
  await tab.tap("Start the game");
  await spin(tab);
  await tab.throughLoad(() =>
    tab.page.evaluate('canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext()'),
  );
  await spin(tab);
  assert.equal((await tab.actions("dreidel")).length, 2);
});
