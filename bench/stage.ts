import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startServer } from "@/tests/support/server";
import { startChild } from "./child";

export const settingsFor = (modelUrl: string) => ({
  A0P_MODEL_BASE_URL: `${modelUrl}/v1`,
  A0P_MODEL: "instant",
  A0P_MODEL_PRICE: "1,2",
  A0P_MODEL_CONTEXT: "200000",
  A0P_RATE_LIMIT: "0",
});

/** The built app on a new database, in front of the benchmark's model. */
export const startApp = (modelUrl: string) => startServer({ env: settingsFor(modelUrl) });

/** The model that answers at once, the floor in front of it, and the built app in front of it. */
export async function startStage(modelPort = 0) {
  const model = await startChild("./model-process.ts", [String(modelPort)]);
  const folder = mkdtempSync(join(tmpdir(), "a0p-floor-"));
  const floor = { ...(await startChild("./floor-process.ts", [model.url, folder])), folder };
  const server = await startApp(model.url);
  async function stop() {
    await server.stop();
    floor.stop();
    model.stop();
    rmSync(folder, { recursive: true });
  }
  return { model, floor, server, stop };
}

export type Stage = Awaited<ReturnType<typeof startStage>>;

/** What the model has been sent. */
export const seenBy = async (model: { url: string }) =>
  (await (await fetch(`${model.url}/seen`)).json()) as {
    requests: number;
    lastWithTools: { messages?: { role: string }[]; tools?: unknown };
    lastResult: string;
  };
