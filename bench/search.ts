import { chatTarget, modelTarget } from "./client";
import { accuracyRows } from "./search/accuracy";
import { speedRows } from "./search/speed";
import { startStage } from "./stage";

const { model, floor, server, stop } = await startStage();
try {
  const rows = [
    ["Measure", "a0p", "Target", "Met"],
    Array(4).fill("---"),
    ...(await accuracyRows(server)),
    ...(await speedRows(server, modelTarget(model.url), chatTarget(floor.url))),
  ];
  console.log(`\n${rows.map((row) => `| ${row.join(" | ")} |`).join("\n")}`);
} finally {
  await stop();
}
