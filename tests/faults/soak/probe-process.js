// Loaded into the server under test. On SIGUSR2 it collects garbage, and prints what memory is left in use.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { isMainThread } from "node:worker_threads";

if (isMainThread) {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  process.on("SIGUSR2", () => {
    const rss = process.memoryUsage.rss();
    collect();
    const { heapUsed, external } = process.memoryUsage();
    console.log(`memory ${JSON.stringify({ rss, heap: heapUsed, external })}`);
  });
}
