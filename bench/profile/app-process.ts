import { createServer } from "node:http";
import { Session } from "node:inspector/promises";
import { withDirectRoutes } from "@/cli/server/direct-routes";
import { register } from "@/instrumentation";
import { serverHandle } from "@/lib/runtime/handle";
import { announce } from "../child";

// The chat route as the launcher serves it, but from the sources: a build has lost the names of its files.
Object.assign(process.env, JSON.parse(process.argv[2] ?? "{}"), { NEXT_RUNTIME: "nodejs" });
await register();
const app = await serverHandle();
if (!app) throw new Error("The app did not start.");

const inspector = new Session();
inspector.connect();
await inspector.post("Profiler.enable");

announce(
  createServer(
    withDirectRoutes(app.directRoutes, async ({ url }, response) =>
      response.end(
        JSON.stringify(await inspector.post(url === "/start" ? "Profiler.start" : "Profiler.stop")),
      ),
    ),
  ),
);
