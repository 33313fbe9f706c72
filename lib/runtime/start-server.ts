import { prepareOwner } from "@/lib/auth/prepare-owner";
import { readConfig } from "./config";
import { createRuntime } from "./create-runtime";
import { drain } from "./drain";
import { publishServerHandle, type ServerHandle, serverHandle } from "./handle";
import { isServerless } from "./host-defaults";
import { publishRuntime } from "./runtime";
import { startWorkers } from "./workers";

async function start(directRoutes: ServerHandle["directRoutes"]): Promise<ServerHandle> {
  const config = readConfig(process.env);
  if (config.serverless) return (await import("@/lib/serverless/start-function")).startFunction(config);
  const starting = createRuntime(config);
  publishRuntime(starting);
  const runtime = await starting;
  const setupPath = await prepareOwner(runtime);
  return { setupPath, directRoutes, drain: () => drain(runtime), stop: startWorkers(runtime) };
}

/** Starts the app once in this process. A failure is left on the handle, for the launcher to explain. */
export async function startServer(directRoutes: ServerHandle["directRoutes"]): Promise<void> {
  if (!serverHandle()) publishServerHandle(start(directRoutes));
  await serverHandle()?.catch((error) => {
    // A function has no launcher. Its host logs this, and tries the next request in a new one.
    if (isServerless(process.env)) throw error;
  });
}
