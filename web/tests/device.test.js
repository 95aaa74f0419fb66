// The browser as a device: Back, turning, notches, keyboards, the clipboard, drops and screen readers.

import assert from "node:assert/strict";
import { browserTest, DESKTOP, PHONE, STILL } from "./driver.js";
import { SHEET, SPIN, spin } from "./steps.js";

const at = (tab, hash) => tab.until(() => new URL(tab.page.url()).hash === hash, `the address ${hash}`);

browserTest("the browser's Back is the app's, and leaves the site only from Home", async ({ profile }) => {
  const tab = await (await profile(PHONE)).open();
  const back = () => tab.page.evaluate("void setTimeout(() => history.back(), 50)");
  await tab.tap("Durak", "Rules");
  await at(tab, "#durak");
  await back();
  await tab.reach("Tutorial");
  await at(tab, "#durak");
  await back();
  await tab.reach("Quiz Board");
  await at(tab, "");

  await tab.tap("Dreidel");
  await at(tab, "#dreidel");
  await tab.tap("Back");
  await at(tab, "");
  await back();
  await tab.page.waitForURL("about:blank");
});

browserTest("it fills the screen when turned, and keeps clear of notches", async ({ profile }) => {
  const phone = await profile(PHONE, { deviceScaleFactor: 2 });
  const tab = await phone.open("#dreidel", STILL);
  await tab.tap("Start the game");
  const protocol = await phone.context.newCDPSession(tab.page);
  for (const [width, height, insets] of [
    [915, 360, { top: 0, left: 59, right: 59, bottom: 21 }],
    [412, 915, { top: 59, left: 0, right: 0, bottom: 34 }],
  ]) {
    await tab.page.setViewportSize({ width, height });
    await protocol.send("Emulation.setSafeAreaInsetsOverride", { insets });
    const isClear = ({ box }) =>
      box.x >= insets.left &&
      box.y >= insets.top &&
      box.x + box.width <= width - insets.right &&
      box.y + box.height <= height - insets.bottom;
    await tab.until(async () => (await tab.parts()).filter(({ isControl }) => isControl).every(isClear));
    assert.deepEqual(await tab.page.locator("canvas").boundingBox(), { x: 0, y: 0, width, height });
    await spin(tab);
  }
});

browserTest("a field stays above the soft keyboard, and takes composed input", async ({ profile }) => {
  const phone = await profile(PHONE);
  const players = Array.from({ length: 9 }, (_, emblem) => ({ name: "", emblem, computer: false }));
  const tab = await phone.open("#dreidel", {
    "dreidel/choices.json": JSON.stringify({ version: 1, players }),
  });
  const [field, aboveKeyboard] = ["Name of player 9", 420];
  const bottom = async () => {
    const { box, inReach } = await tab.control(field);
    return inReach ? box.y + box.height : Number.POSITIVE_INFINITY;
  };
  await tab.tap(field);
  assert.ok((await bottom()) > aboveKeyboard);
  await tab.page.locator("input:focus").waitFor({ state: "attached" });
  await tab.page.evaluate((value) => {
    Object.defineProperty(visualViewport, "height", { value });
    visualViewport.dispatchEvent(new Event("resize"));
  }, aboveKeyboard);
  await tab.until(async () => (await bottom()) <= aboveKeyboard);

  const protocol = await phone.context.newCDPSession(tab.page);
  for (const text of ["М", "Ми", "Миш"]) {
    await protocol.send("Input.imeSetComposition", {
      text,
      selectionStart: text.length,
      selectionEnd: text.length,
    });
  }
  await protocol.send("Input.insertText", { text: "Миша" });
  await tab.until(async () => (await tab.control(field)).text === "Миша");
});

browserTest(
  "questions come in by a paste and by a drop, and can be edited and exported",
  async ({ profile }) => {
    const desktop = await profile(DESKTOP, { permissions: ["clipboard-read", "clipboard-write"] });
    const tab = await desktop.open("#quiz");
    const copy = (text) => tab.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await copy(SHEET.replaceAll(",", "\t").replaceAll("Dogs", "Wolves"));
    await tab.tap("Add questions", "Paste");
    await tab.reach("Read the clipboard");
    await tab.page.keyboard.press("Control+v");
    await tab.expect("Wolves");

    const dataTransfer = await tab.page.evaluateHandle((sheet) => {
      const dropped = new DataTransfer();
      dropped.items.add(new File([sheet], "Pets.csv"));
      return dropped;
    }, SHEET);
    await tab.page.dispatchEvent("canvas", "drop", { dataTransfer });
    await tab.expect("Dogs");
    await tab.tap("Keep for later", "Pets", "Edit", /^Cats for 100/, "Question");
    await copy("Do lions roar?");
    await tab.page.keyboard.press("Control+a");
    await tab.page.keyboard.press("Control+v");
    await tab.until(async () => (await tab.control("Question")).text === "Do lions roar?");
    await tab.tap("Done", "Back", "Pets");
    assert.match((await tab.download("Export as CSV")).bytes.toString(), /Cats,100,Do lions roar\?/);
  },
);

browserTest("the keyboard alone plays, and a screen reader hears of it", async ({ profile }) => {
  const tab = await (await profile(DESKTOP)).open("", STILL);
  const focused = () => tab.page.evaluate(() => canvas.ariaActiveDescendantElement?.ariaLabel);
  await tab.until(async () => {
    if ((await focused()) === "Dreidel") return true;
    const before = await focused();
    await tab.page.keyboard.press("Tab");
    await tab.until(async () => (await focused()) !== before, "the focus to move");
  });
  await tab.page.keyboard.press("Enter");
  await tab.page.getByRole("button", { name: "Start the game" }).dispatchEvent("click");
  await tab.reach(SPIN);
  await tab.play("dreidel", () => tab.page.keyboard.press("Space"));
  await tab.page
    .getByRole("status")
    .getByText(/Nun|Gimel|Hey|Shin/)
    .waitFor({ state: "attached" });
});
