import { after } from "next/server";
import { prepareOwner } from "@/lib/auth/prepare-owner";
import type { Config } from "@/lib/runtime/config";
import { createRuntime } from "@/lib/runtime/create-runtime";
import type { ServerHandle } from "@/lib/runtime/handle";
import { publishRuntime } from "@/lib/runtime/runtime";
import { closeRuntime } from "@/lib/runtime/workers";
import { checkServerlessHost } from "./check-host";
import { createShifts } from "./shifts";

/** A cold start. Nothing runs in the background until a request begins a shift. */
export async function startFunction(config: Config): Promise<ServerHandle> {
  checkServerlessHost(config);
  const starting = createRuntime(config).then((runtime) =>
    Object.assign(runtime, { shifts: createShifts(runtime, after) }),
  );
  publishRuntime(starting);
  const runtime = await starting;
  const setupPath = await prepareOwner(runtime);
  if (setupPath)
    runtime.log(`Set up the owner account with this one-time link: ${config.env.AUTH_URL ?? ""}${setupPath}`);
  // `after` works only inside Next's own requests, so no route is served directly.
  return {
    setupPath,
    directRoutes: new Map(),
    drain: runtime.shifts.ended,
    stop: () => closeRuntime(runtime),
  };
}
