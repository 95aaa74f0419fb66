// Nothing is lost: reloads, killed tabs, two tabs, storage that fails, and backups.

import assert from "node:assert/strict";
import { browserTest, PHONE, STILL, TABLET } from "./driver.js";
import { importSheet, SPIN, spin } from "./steps.js";

async function dreidelGame(phone, spins) {
  const tab = await phone.open("#dreidel", STILL);
  await tab.tap("Start the game");
  for (let turn = 0; turn < spins; turn += 1) await spin(tab);
  return tab;
}

async function purses(tab) {
  await tab.reach(SPIN);
  return (await tab.texts()).filter((text) => /tokens?\b/.test(text));
}

browserTest("a reload, or a killed tab, goes back into the game", async ({ profile }) => {
  const phone = await profile(PHONE);
  const tab = await dreidelGame(phone, 4);
  await tab.page.waitForTimeout(1500);
  const [actions, seen] = [await tab.actions("dreidel"), await purses(tab)];
  await tab.reload();
  assert.deepEqual(await purses(tab), seen);

  await spin(tab);
  const protocol = await phone.context.newCDPSession(tab.page);
  protocol.send("Page.crash").catch(() => {});
  await tab.page.waitForEvent("crash");
  const next = await phone.open();
  await next.tap("Continue Dreidel");
  await spin(next);
  assert.deepEqual((await next.actions("dreidel")).slice(0, -2), actions);
});

browserTest("a tab that has fallen behind catches up, and never overwrites", async ({ profile }) => {
  const phone = await profile(PHONE);
  const first = await dreidelGame(phone, 1);
  const second = await phone.open("#dreidel");
  for (let turn = 0; turn < 3; turn += 1) await spin(second);
  const ahead = await second.actions("dreidel");
  await first.page.bringToFront();
  await first.tap(SPIN);
  await spin(first);
  assert.deepEqual((await first.actions("dreidel")).slice(0, ahead.length), ahead);
});

browserTest("a damaged file is set aside, and the user is told", async ({ profile }) => {
  const tab = await (await profile(PHONE)).open("", { "durak/game.json": "{ cut" });
  await tab.expect("It is kept, unchanged, as durak/game.json.kept-1");
  assert.deepEqual(await tab.files(), { "durak/game.json.kept-1": "{ cut" });
});

async function playsOnAndSaysSoOnce(tab, cause) {
  await tab.tap("Start the game");
  await tab.expect(`Parlor cannot save: ${cause}`);
  await tab.tap("OK", SPIN, SPIN, "Pause");
  await tab.expect("End the game now");
}

browserTest(
  "with storage full it plays on, and says so once",
  async ({ host, profile }) => {
    const phone = await profile(PHONE);
    const tab = await phone.visit("icons/logo.svg");
    const protocol = await phone.context.newCDPSession(tab.page);
    await protocol.send("Storage.overrideQuotaForOrigin", { origin: new URL(host.url).origin, quotaSize: 1 });
    await tab.page.goto(`${host.url}#dreidel`);
    await playsOnAndSaysSoOnce(tab, "the disk is full");
  },
  /Quota|404/,
);

browserTest("with storage forbidden it plays on, and says so once", async ({ profile }) => {
  const phone = await profile(PHONE, { serviceWorkers: "block" });
  await phone.context.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException("The user denied permission to access the database.", "SecurityError");
    };
  });
  await playsOnAndSaysSoOnce(await phone.open("#dreidel"), "the browser does not let this site store data");
});

browserTest("a backup moves everything into a fresh profile", async ({ profile }) => {
  const old = await dreidelGame(await profile(PHONE), 2);
  await old.page.evaluate('location.hash = "quiz"');
  await importSheet(old);
  await old.tap("Keep for later");
  await old.expect("Pets");
  await old.page.evaluate('location.hash = "settings"');
  const { name, bytes } = await old.download("Save a backup");

  const fresh = await (await profile(TABLET)).open();
  await fresh.tap("Settings");
  await fresh.choose("Restore", name, bytes.subarray(0, -40));
  await fresh.expect("damaged or cut short");
  assert.deepEqual(await fresh.files(), {});
  await fresh.choose("Restore", name, bytes);
  await fresh.expect(/It adds:\n• Quiz boards: 1\n• Saved games: 1/);
  await fresh.tap("Restore");
  await fresh.expect("The backup is restored.");
  assert.deepEqual(await fresh.files(), await old.files());
  await fresh.tap("Back", "Continue Dreidel");
  await spin(fresh);
});
