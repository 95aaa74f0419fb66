// A whole game of each kind, at the size of the device that it is meant for.

import assert from "node:assert/strict";
import { thinkInWorker, thinkNatively } from "../tools/browser.js";
import { browserTest, DESKTOP, PHONE, STILL, TABLET } from "./driver.js";
import { answer, importSheet, playDurak, SPIN, spin } from "./steps.js";

browserTest("Dreidel on a phone, with sound and the screen kept on", async ({ profile }) => {
  const phone = await profile(PHONE);
  await phone.context.addInitScript(() => {
    const seen = { sounds: 0, locks: 0 };
    Object.assign(globalThis, { seen });
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function () {
      if (this.buffer.getChannelData(0).some((sample) => sample > 0.01)) seen.sounds += 1;
      start.call(this);
    };
    // A headless browser has no screen to keep on.
    const request = async () => {
      seen.locks += 1;
      const lock = { released: false };
      lock.release = async () => {
        lock.released = true;
        seen.locks -= 1;
      };
      return lock;
    };
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
  });
  const choices = { version: 1, tokens: 3 };
  const tab = await phone.open("", { ...STILL, "dreidel/choices.json": JSON.stringify(choices) });
  await tab.tap("Dreidel");
  await tab.fill("Name of player 1", "נועה");
  await tab.tap("To the last token", "Start the game");
  await tab.expect("נועה: 2 tokens");
  assert.equal(await tab.page.evaluate("seen.locks"), 1);
  const next = () => tab.until(() => tab.control(new RegExp(`^(${SPIN}|Play again)$`)));
  while ((await next()).label === SPIN) {
    await spin(tab);
    await tab.page.waitForTimeout(500);
  }
  await tab.expect("wins!");
  await tab.expect("6 tokens");
  const { sounds, locks } = await tab.page.evaluate("seen");
  assert.ok(sounds > 0);
  assert.equal(locks, 0);
});

browserTest("Quiz Board on a tablet, from a file to the exported results", async ({ profile }) => {
  const tab = await (await profile(TABLET)).open("#quiz", STILL);
  await importSheet(tab);
  await tab.tap("Keep and play");
  await tab.fill("Name of team 1", "Совы");
  await tab.tap("Start the game");
  for (const tile of ["Cats for 200", "Cats for 100", "Dogs for 200", "Dogs for 100"])
    await answer(tab, tile);
  await tab.expect(/Совы wins/);
  await tab.tap("Go through the questions");
  const { name, bytes } = await tab.download("Save as CSV");
  assert.match(name, /Pets.*\.csv$/);
  assert.match(bytes.toString(), /Do dogs dream\?.*Совы/);
});

browserTest("a board with pictures and formulas is shared, studied and printed", async ({ profile }) => {
  const giver = await (await profile(TABLET)).open("#quiz", STILL);
  await giver.tap("My boards", "Science Lab");
  assert.match((await giver.download("Worksheet as PDF")).bytes.toString(), /^%PDF-/);
  const { name, bytes } = await giver.download("Share as a file");
  await giver.page.close();

  const tab = await (await profile(TABLET)).open("#quiz", STILL);
  await tab.tap("Add questions");
  await tab.choose("Open a file", name, bytes);
  await tab.tap("Keep and play", "Start the game", "Forces and Motion for 300");
  await tab.tap("Enlarge the picture", "Close", "Answered", "Right");
  await tab.expect("Red Team: 300");
  assert.equal(Object.keys(await tab.files()).filter((file) => file.endsWith(".png")).length, 10);
});

browserTest("Durak on a tablet, with a hint and the review", async ({ profile }) => {
  const tablet = await profile(TABLET);
  // The same deal in every run.
  await tablet.context.addInitScript(() => {
    crypto.getRandomValues = (bytes) => bytes.fill(7);
  });
  const tab = await tablet.open("#durak", STILL);
  await tab.tap("New game", "Hint");
  await tab.expect(/\d+%/);
  await playDurak(tab);
  assert.equal(JSON.parse((await tab.files())["durak/statistics.json"]).total.games, 1);
  await tab.tap("Review");
  await tab.expect("Your chances");
  assert.ok(tab.page.workers().length > 0);
});

browserTest("a seed gives the expert the same move as on the desktop", async ({ profile }) => {
  const native = thinkNatively(3, "dev");
  const tab = await (await profile(DESKTOP)).open();
  const replies = (thoughts) => thoughts.map(({ reply }) => Buffer.from(reply).toString("latin1"));
  assert.ok(new Set(replies(native)).size > 25);
  assert.deepEqual(replies(await thinkInWorker(tab.page, native)), replies(native));
});
