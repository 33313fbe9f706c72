// One invocation on a serverless host: Next with no launcher. It is killed once its reply and `waitUntil` have ended.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";

const { config } = JSON.parse(readFileSync(".next/required-server-files.json", "utf8"));
process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = JSON.stringify(config);
const promised = [];
globalThis[Symbol.for("@next/request-context")] = {
  get: () => ({ waitUntil: (work) => promised.push(work) }),
};

const app = (await import("next")).default({ dir: process.cwd(), dev: false });
await app.prepare();
await globalThis.a0pServer;

const end = () => process.kill(process.pid, "SIGKILL");
const server = createServer((request, response) => {
  setTimeout(end, Number(process.env.A0P_FUNCTION_SECONDS) * 1000);
  request.socket.once("close", async () => {
    while (promised.length > 0) await Promise.allSettled(promised.splice(0));
    end();
  });
  app.getRequestHandler()(request, response);
});
server.listen(0, "127.0.0.1", () => console.log(`port ${server.address().port}`));
