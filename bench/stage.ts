import { startServer } from "@/tests/support/server";
import { startChild } from "./child";

/** The model that answers at once, the floor in front of it, and the built app in front of it. */
export async function startStage() {
  const model = await startChild("./model-process.ts");
  const floor = await startChild("./floor-process.ts", [model.url]);
  const server = await startServer({
    env: {
      A0P_MODEL_BASE_URL: `${model.url}/v1`,
      A0P_MODEL: "instant",
      A0P_MODEL_PRICE: "1,2",
      A0P_MODEL_CONTEXT: "200000",
      A0P_RATE_LIMIT: "0",
    },
  });
  async function stop() {
    await server.stop();
    floor.stop();
    model.stop();
  }
  return { model, floor, server, stop };
}
