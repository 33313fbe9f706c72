import { findOwner } from "@/db/stores/users";
import { AppError } from "@/engine/errors";
import type { Runtime } from "./runtime";

export async function checkHealth({ database }: Runtime): Promise<{ status: "ok" }> {
  await findOwner(database.db).catch(() => {
    throw new AppError("unavailable", "The database is not answering.");
  });
  return { status: "ok" };
}

/** Whether a load balancer should send anything more here. */
export async function checkReadiness(runtime: Runtime): Promise<{ status: "ok" }> {
  if (runtime.requests.draining) throw new AppError("unavailable", "This server is stopping.");
  return checkHealth(runtime);
}
