// Matches lines for search-text.ts, on a thread that is ended if the pattern takes too long.
import { parentPort } from "node:worker_threads";

/** @import { LinesToMatch, LineMatch } from "./search-text" */

parentPort?.on("message", (/** @type {LinesToMatch} */ { pattern, lines, limit }) => {
  /** @type {LineMatch[]} */
  const matches = [];
  for (const [index, line] of lines.entries()) {
    const column = line.search(pattern);
    if (column !== -1 && matches.push({ index, column }) === limit) break;
  }
  parentPort?.postMessage(matches);
});
