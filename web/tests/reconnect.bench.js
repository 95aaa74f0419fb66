// A benchmark: how long a pupil's phone takes to get the present view on a new connection.
// docs/relay.md says how to run it.

import { setTimeout as sleep } from "node:timers/promises";
import { STILL, TABLET } from "./driver.js";
import { invite, Pupil, relayTest } from "./pupil.js";
import { importSheet } from "./steps.js";

const OUTAGES = [1000, 3300, 5700, 12_000];

relayTest("coming back", async ({ host, profile }) => {
  const tab = await (await profile(TABLET)).open("#quiz", STILL);
  await importSheet(tab);
  await tab.tap("Keep and play", "Start the game", "Phones and screens");
  const { page } = await Pupil.join(profile, await invite(tab), "Ana", "Red Team");
  let told = () => {};
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => payload.startsWith('{"told"') && told()),
  );
  const time = async (name, interrupt) => {
    const times = [];
    for (const outage of OUTAGES) {
      await interrupt(outage);
      const began = performance.now();
      await new Promise((resolve) => {
        told = resolve;
      });
      times.push(Math.round(performance.now() - began));
    }
    console.log(`${name}: ${times.join(", ")} ms`);
  };
  await time("from the start of a reload", () => page.reload({ waitUntil: "commit" }));
  await time("from the network's return", async (outage) => {
    await page.context().setOffline(true);
    await sleep(outage);
    await page.context().setOffline(false);
  });
  await time("from a new relay's start", async (outage) => {
    await host.close();
    await sleep(outage);
    await host.start();
  });
});
