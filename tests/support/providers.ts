import { afterAll, beforeAll, beforeEach, expect } from "vitest";
import { STAND_IN_NAMES, startProvider } from "@/tests/stand-ins/providers/start-provider";
import { startApp } from "./app";
import { verifyChain } from "./chat";

export const patchSlot = (app, slot, json, token = undefined) =>
  app.api(`/api/agent/slots/${slot}`, { method: "PATCH", json, token });

/** For one test file: an app whose owner has a slot for every provider's stand-in, under the stand-in's name. */
export function withEveryProvider() {
  const world = { app: undefined, standIns: {} };
  beforeAll(async () => {
    world.app = await startApp();
    for (const name of STAND_IN_NAMES) {
      world.standIns[name] = await startProvider(name);
      const known = name === "local" ? { contextWindow: 32_768, price: { input: 0, output: 0 } } : {};
      expect((await patchSlot(world.app, name, { ...world.standIns[name].slot, ...known })).status).toBe(200);
    }
  });
  beforeEach(() => {
    for (const standIn of Object.values(world.standIns)) standIn.requests.length = 0;
  });
  afterAll(async () => {
    expect(await verifyChain(world.app)).toMatchObject({ valid: true });
    await world.app.stop();
    await Promise.all(Object.values(world.standIns).map((standIn) => standIn.stop()));
  });
  return world;
}
