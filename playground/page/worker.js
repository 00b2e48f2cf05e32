// Runs jobs off the page's thread. The build puts wasm-bindgen's script before this one.

/** WebAssembly never gives memory back, so a worker that has taken more than this is replaced. */
const MOST_BYTES_KEPT = 128 << 20;

/** @param {unknown} error @returns {Problem} */
function problemOf(error) {
  // A panic is thrown as a plain Error, so a trap is an allocation that failed.
  if (error instanceof WebAssembly.RuntimeError || /capacity overflow|out of memory/i.test(String(error))) {
    return { message: "the page ran out of memory", hint: "narrow the ranges, or use the sumprod command" };
  }
  return { message: `the solver failed: ${error instanceof Error ? error.message : error}` };
}

/** @param {MessageEvent<{ module: WebAssembly.Module, job: string }>} event */
self.onmessage = async ({ data }) => {
  /** @type {Reply} */
  let reply;
  try {
    const { memory } = await wasm_bindgen({ module_or_path: data.module });
    reply = { outcome: wasm_bindgen.answer(data.job), isSpent: memory.buffer.byteLength > MOST_BYTES_KEPT };
  } catch (error) {
    reply = { outcome: JSON.stringify({ problem: problemOf(error) }), isSpent: true };
  }
  self.postMessage(reply);
};
