// The last step of web/build: `node site.js [--serve]`.

import { createServer } from "node:http";
import { networkInterfaces } from "node:os";
import sirv from "sirv";
import { assemble } from "./assemble.js";
import { SITE } from "./places.js";

await assemble(SITE);
console.log(`The site is in ${SITE}`);

if (process.argv.includes("--serve")) {
  const port = Number(process.env.PORT ?? 8080);
  const host = process.env.HOST ?? "0.0.0.0";
  const server = createServer(sirv(SITE, { dev: true }));
  server.on("error", ({ message }) => {
    console.error(`web/build: cannot serve the site (${message}). PORT=… chooses another port.`);
    process.exitCode = 1;
  });
  server.listen(port, host, () => {
    console.log(`Open http://localhost:${port}/`);
    const cards = host === "0.0.0.0" ? Object.values(networkInterfaces()).flat() : [];
    for (const card of cards.filter((found) => found?.family === "IPv4" && !found.internal)) {
      console.log(`or, on another device of this network, http://${card?.address}:${port}/`);
    }
  });
}
