/** @param {string} message */
export function report(message) {
  process.stderr.write(`${process.stderr.isTTY ? "\r\x1b[K" : ""}${message}\n`);
}

/**
 * Shows that slow work is going on, and how long it took.
 * @template T
 * @param {string} label
 * @param {() => Promise<T>} work
 */
export async function withProgress(label, work) {
  const started = Date.now();
  const elapsed = () => `${Math.round((Date.now() - started) / 1000)} s`;
  const terminal = process.stderr.isTTY;
  const show = () =>
    terminal ? process.stderr.write(`\r${label}... ${elapsed()}`) : report(`${label}... ${elapsed()}`);
  show();
  const ticker = setInterval(show, terminal ? 1000 : 10_000);
  try {
    const result = await work();
    report(`${label}... done in ${elapsed()}`);
    return result;
  } finally {
    clearInterval(ticker);
  }
}
