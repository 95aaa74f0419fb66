// Several devices and a real relay: a class through a whole board under each of the rules, and Durak.

import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { parse } from "acorn";
import { WEB } from "../tools/places.js";
import { browserTest, DESKTOP, PHONE, STILL, TABLET } from "./driver.js";
import { invite, Pupil, relayTest } from "./pupil.js";
import { durakMove, importSheet } from "./steps.js";

const MARKUP = "<img src=x onerror=1>";

async function startClass(profile, sheet, ...rules) {
  const tab = await (await profile(TABLET)).open("#quiz", STILL);
  await importSheet(tab, sheet);
  await tab.tap("Keep and play", ...rules, "Start the game", "Phones and screens");
  return [tab, await invite(tab)];
}

relayTest(
  "a class under Review rules, through reloads, a lost network and a new relay",
  async ({ host, profile }) => {
    const [tab, code] = await startClass(profile);
    const ana = await Pupil.join(profile, code, "Ana", "Red Team");
    const ben = await Pupil.join(profile, code, MARKUP, "Blue Team");
    const noa = await Pupil.open(profile, "join", { locale: "he-IL" });
    await noa.send("הקוד שעל המסך", "00000000");
    await noa.sees("אין חדר עם הקוד הזה");
    await noa.send("הקוד שעל המסך", `${code.slice(0, 4)} ${code.slice(4)}`);
    await noa.send("השם שלך", "ana");
    await noa.sees("השם הזה כבר תפוס");
    await noa.send("השם שלך", "נועה");
    await tab.expect("Pupils here: 3 of 3");
    assert.equal(await noa.page.locator("html").getAttribute("dir"), "rtl");

    const screen = await (await profile(DESKTOP)).open(`#join=${code}`, STILL);
    await screen.expect("Pupils here: 3");
    await tab.tap("Show the answers", "To the game", "Cats for 100");
    await Promise.all([ana.choose(/yes$/), noa.choose(/yes$/), ben.choose(/never$/)]);
    await tab.expect("Answered by phone: 2 of 2");
    await tab.expect(/The right answer: .: yes/);
    await screen.reload();
    await screen.expect("Do cats purr?");
    assert.ok(!(await screen.texts()).some((text) => text.includes("right answer")));
    await ana.page.reload();
    await ana.hasChosen(/yes$/);
    await tab.tap(/^[A-C]: yes$/);
    await Promise.all([
      ana.sees("You were right!"),
      ben.sees("Not this time"),
      screen.expect("The right answer is"),
    ]);
    await screen.page.close();

    await host.close();
    await ben.sees("The connection is lost");
    await tab.tap("Continue", "Cats for 200");
    await host.start();
    await ben.choose("Pass");
    await tab.tap("Pass");
    await ana.sees("Your team answers");
    await tab.reload();
    await ana.choose(/never$/);
    await tab.expect("Answered by phone: 1 of 2");
    await tab.tap(/^[A-C]: never$/, "Continue");

    await noa.page.context().setOffline(true);
    await tab.tap("Dogs for 100");
    await noa.page.context().setOffline(false);
    await noa.choose(/yes$/);
    await tab.tap(/^[A-C]: yes$/, "Continue", "Dogs for 200");
    await ben.choose(/yes$/);
    await tab.tap(/^[A-C]: yes$/, "Continue");
    await ana.sees(/Blue Team.? wins!/);

    await tab.tap("Go through the questions", "Each pupil's answers");
    const rows = String((await tab.download("Save as CSV")).bytes)
      .trim()
      .split(/\r?\n/);
    assert.equal(rows.length, 1 + 3 * 4);
    for (const row of [
      `${MARKUP},Blue Team,Dogs,200,Do dogs dream?,yes,yes,right`,
      "Ana,Red Team,Cats,200,Do cats climb?,yes,never,wrong",
    ]) {
      assert.ok(
        rows.some((found) => found.startsWith(row)),
        row,
      );
    }
    assert.equal(await ben.page.locator("img").count(), 0);
  },
);

const SHOW = `Parlor board,Sums,1 x 2
Topic,Value,Question,Choice A,Choice B,Correct letter,Open answer,Special
Sums,100,Is \\(\\frac{1}{2}\\) a half?,yes,${MARKUP},A
Sums,200,What is two and two?,,,,Four
Space,,Which planet is red?,,,,Mars,Final
`;

relayTest("a class under Show rules, with buzzers and the final", async ({ profile }) => {
  const [tab, code] = await startClass(profile, SHOW, "Show rules", "Less: Doubles");
  const ana = await Pupil.join(profile, code, "Ana", "Red Team");
  const ben = await Pupil.join(profile, code, "Ben", "Blue Team");
  const buzzer = (pupil) => pupil.page.getByRole("button", { name: "Buzz", exact: true });
  await tab.tap("To the game", "Sums for 100");
  await ana.page.getByRole("img", { name: "\\frac{1}{2}" }).waitFor();
  assert.ok(await buzzer(ana).isDisabled());
  await tab.tap("Open the buzzers");
  await buzzer(ben).tap();
  await tab.expect("Ben was the first to buzz");
  await ben.choose(MARKUP);
  await tab.tap(new RegExp(`^[AB]: ${MARKUP}`));
  await ben.sees("The other teams may buzz");
  await buzzer(ana).tap();
  await ana.choose(/yes$/);
  await tab.tap(/^[AB]: yes$/, "Continue", "Sums for 200", "Open the buzzers");
  await ana.sees("The buzzers are open!");
  await ana.page.keyboard.press("Enter");
  await tab.tap("Right", "Continue");

  await ana.send(/From 0 to .?300/, "301");
  await ana.send(/From 0 to .?300/, "250");
  await ana.sees("Waiting for the stakes");
  await ben.send(/From 0 to .?100/, "70");
  await Promise.all([ana.send("Your answer", "Mars"), ben.send("Your answer", "Venus")]);
  await tab.expect("Answered by phone: 2 of 2");
  await tab.tap("Answered");
  await tab.expect(/Blue Team staked 70.*\s+Their answer: Venus/);
  await tab.tap("Wrong");
  await tab.expect(/Red Team staked 250.*\s+Their answer: Mars/);
  await tab.tap("Right", "Continue");
  await ben.sees(/Red Team.? wins!.*550.*-170/);

  await tab.tap("Phones and screens", "Stop inviting");
  await tab.expect("Stop inviting?");
  await tab.tap("Stop inviting");
  await ana.sees("The room is closed");
});

relayTest(
  "a friend follows the QR code into a game of Durak, and a reload back into the seat",
  async ({ profile }) => {
    const tab = await (await profile(DESKTOP)).open("#durak", STILL);
    await tab.tap("Play with friends");
    const guest = await (await profile(PHONE)).visit(`join#${await invite(tab)}`, STILL);
    await guest.throughLoad(() =>
      guest.page.getByRole("link", { name: "Open Parlor in this browser" }).tap(),
    );
    await guest.fill("Your name", "Gil");
    await tab.expect("Gil");
    await tab.tap("Deal");
    const playUpTo = (moves) =>
      tab.until(async () => {
        for (const player of [tab, guest]) {
          const move = await durakMove(player);
          if (move) await player.tapPart(move);
        }
        await tab.page.waitForTimeout(600);
        return (await tab.actions("durak")).length >= moves;
      }, `${moves} moves`);
    await playUpTo(3);
    await Promise.all([guest.reload(), tab.reload()]);
    await playUpTo(7);
    await tab.tap("Options", "Give up", "End the game");
    await guest.expect("The host ended the game");
    await guest.tap("Log");
    await guest.expect("Player 1 holds");
  },
);

relayTest("a champion's picture is saved, and a relative sees the same spin", async ({ profile }) => {
  const game = { id: 1, ended: "2025-12-21T19:00:00" };
  const scores = [{ name: "נועה", emblem: 4, won: true, gimels: 2, pot: 7 }];
  const chronicle = JSON.stringify({ version: 1, games: [{ ...game, scores }] });
  const tab = await (await profile(DESKTOP)).open("#dreidel", {
    ...STILL,
    "dreidel/chronicle.json": chronicle,
  });
  await tab.tap("Eight nights");
  const picture = await tab.download("Save as a picture");
  assert.equal(picture.bytes.toString("latin1", 1, 4), "PNG");

  await tab.tap("Back", "Relatives far away");
  const guest = await (await profile(PHONE)).visit(`#join=${await invite(tab)}`, STILL);
  await guest.fill("Name of the new player", "Savta");
  await guest.tap("Join the game");
  await tab.expect("Savta");
  await tab.tap("Start the game");
  await guest.expect("Savta: 9 tokens");
  await tab.play("dreidel", () => tab.tap("Spin the dreidel"));
  await guest.expect(await tab.expect(/spins (Nun|Gimel|Hey|Shin)/));
});

browserTest(
  "a site without a relay says what inviting takes",
  async ({ profile }) => {
    const tab = await (await profile(PHONE)).open("#durak", STILL);
    await tab.tap("Play with friends", "Invite");
    await tab.expect("A browser needs a relay to invite others");
  },
  /404/,
);

test("the pupils' page is under 50 KB, and in the JavaScript of 2017", async () => {
  let bytes = 0;
  for (const name of await readdir(join(WEB, "join"))) {
    const text = await readFile(join(WEB, "join", name), "utf8");
    if (name.endsWith(".js")) parse(text, { ecmaVersion: 2017, sourceType: "module" });
    bytes += gzipSync(text).length;
  }
  assert.ok(bytes < 50_000, `${bytes} bytes`);
});
