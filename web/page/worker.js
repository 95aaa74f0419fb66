// A Worker. It gets the compiled module first, and then answers each request with a reply, or with a
// string that says what went wrong.

import start, { perform } from "./parlor_worker.js";

/** @type {Promise<unknown> | undefined} */
let ready;

addEventListener("message", async ({ data }) => {
  if (!ready) {
    ready = start({ module_or_path: data });
    return;
  }
  try {
    await ready;
    const reply = perform(data);
    postMessage(reply, { transfer: [reply.buffer] });
  } catch (error) {
    postMessage(String(error));
  }
});
