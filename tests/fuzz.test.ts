import { expect, it, onTestFinished } from "vitest";
import { fuzzRoutes } from "./faults/fuzz/routes/fuzz-routes";
import { startFuzzStage } from "./faults/fuzz/routes/stage";

it("answers generated requests to every route without a 500 or a hang", { timeout: 300_000 }, async () => {
  const stage = await startFuzzStage();
  onTestFinished(stage.stop);
  const { findings, operations, succeeded } = await fuzzRoutes(stage, { seed: 1, runs: 3 });
  expect(findings).toEqual([]);
  expect(succeeded.size).toBeGreaterThan(operations.size / 2);
});
