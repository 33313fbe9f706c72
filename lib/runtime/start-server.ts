import { prepareOwner } from "@/lib/auth/prepare-owner";
import { readConfig } from "./config";
import { createRuntime } from "./create-runtime";
import { publishServerHandle, type ServerHandle, serverHandle } from "./handle";
import { publishRuntime } from "./runtime";
import { startWorkers } from "./workers";

async function start(directRoutes: ServerHandle["directRoutes"]): Promise<ServerHandle> {
  const starting = createRuntime(readConfig(process.env));
  publishRuntime(starting);
  const runtime = await starting;
  const setupPath = await prepareOwner(runtime);
  return { setupPath, directRoutes, stop: startWorkers(runtime) };
}

/** Starts the app once in this process. A failure is left on the handle, for the launcher to explain. */
export async function startServer(directRoutes: ServerHandle["directRoutes"]): Promise<void> {
  if (!serverHandle()) publishServerHandle(start(directRoutes));
  await serverHandle()?.catch(() => {});
}
