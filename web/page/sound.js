// Plays the sounds that the app synthesises.

/** A running context keeps the sound hardware awake, so it rests after this many silent milliseconds. */
const REST_AFTER = 30_000;

/** @type {AudioContext | undefined} */
let context;
/** @type {Map<number, AudioBuffer>} */
const buffers = new Map();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let rest;

/** @returns {void} */
function wake() {
  context?.resume().catch(() => {});
  clearTimeout(rest);
  rest = setTimeout(() => context?.suspend().catch(() => {}), REST_AFTER);
}

// A browser lets sound begin only in answer to the user.
for (const gesture of ["pointerup", "touchend", "keydown"]) {
  const unlock = () => {
    if (navigator.userActivation?.hasBeenActive === false) return;
    context ??= new AudioContext();
    wake();
  };
  addEventListener(gesture, unlock, { capture: true });
}

/**
 * @param {number} sound
 * @param {(rate: number) => Float32Array} synthesise Can be called only before this returns.
 * @returns {void}
 */
export function play(sound, synthesise) {
  if (!context) return;
  let buffer = buffers.get(sound);
  if (!buffer) {
    const samples = synthesise(context.sampleRate);
    buffer = context.createBuffer(1, samples.length, context.sampleRate);
    buffer.getChannelData(0).set(samples);
    buffers.set(sound, buffer);
  }
  wake();
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start();
}
