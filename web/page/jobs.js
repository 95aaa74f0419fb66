// Runs the app's jobs in Workers, one job in each at a time.

import { WORKER } from "./contents.js";
import { download, locate } from "./download.js";

/** A Worker's memory never shrinks, so one that has had a larger request than this is not kept. */
const LARGEST_LIGHT_REQUEST = 1 << 20;
const MOST_IDLE = 2;

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** @type {Worker[]} */
const idle = [];

/** @returns {Promise<Worker>} */
async function hire() {
  compiled ??= download(WORKER).then((bytes) => WebAssembly.compile(bytes));
  const module = await compiled.catch((error) => {
    compiled = undefined;
    throw error;
  });
  const waiting = idle.pop();
  if (waiting) return waiting;
  const worker = new Worker(locate("worker.js"), { type: "module" });
  worker.postMessage(module);
  return worker;
}

/**
 * Has a Worker ready for the first job. If that fails, the job tries again and says why.
 * @returns {Promise<void>}
 */
export async function warmUp() {
  await hire().then(
    (worker) => idle.push(worker),
    () => {},
  );
}

/**
 * @param {Uint8Array<ArrayBuffer>} request
 * @param {AbortSignal} abandoned
 * @returns {Promise<Uint8Array>}
 */
async function run(request, abandoned) {
  const isLight = request.length <= LARGEST_LIGHT_REQUEST;
  const worker = await hire();
  let isFit = true;
  try {
    abandoned.throwIfAborted();
    isFit = false;
    /** @type {Uint8Array | string} */
    const reply = await new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(message ?? "worker.js did not load"));
      abandoned.onabort = () => reject(abandoned.reason);
      worker.postMessage(request, [request.buffer]);
    });
    if (typeof reply === "string") throw new Error(reply);
    isFit = isLight;
    return reply;
  } finally {
    if (isFit && idle.length < MOST_IDLE) idle.push(worker);
    else worker.terminate();
  }
}

/**
 * @param {Uint8Array<ArrayBuffer>} request
 * @returns {{ reply: Promise<Uint8Array>, abandon: () => void }}
 */
export function perform(request) {
  const controller = new AbortController();
  return { reply: run(request, controller.signal), abandon: () => controller.abort() };
}
