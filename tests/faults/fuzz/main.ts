import { readOptions } from "../options";
import { stopOnSignals } from "../stop-on-signals";
import { fuzzParser } from "./parsers/fuzz-parser";
import { PARSER_FUZZERS } from "./parsers/properties";
import { fuzzRoutes, newTally } from "./routes/fuzz-routes";
import { startFuzzStage } from "./routes/stage";

const PARSER_RUNS_A_RUN = 50;
const PARSER_HANG_MS = 10_000;
/** Requests delete and switch off what later ones need, so a long run starts afresh this often. */
const RUNS_A_SERVER = 25;

const { seed, runs } = readOptions({ seed: 1, runs: 100 });
let stage;
stopOnSignals(async () => stage?.stop());

function report(summary: string, findings: string[]) {
  console.log(`${summary}; ${findings.length} findings`);
  for (const finding of findings) console.log(`  ${finding}`);
  if (findings.length > 0) process.exitCode = 1;
}

const tally = newTally();
for (let done = 0; done < runs; done += RUNS_A_SERVER) {
  stage = await startFuzzStage();
  const share = { seed: seed * 1000 + done / RUNS_A_SERVER, runs: Math.min(RUNS_A_SERVER, runs - done) };
  await fuzzRoutes(stage, share, tally).finally(stage.stop);
  console.log(
    `${done + share.runs} of ${runs} runs on the routes, with ${tally.findings.length} findings so far`,
  );
}
const { operations, succeeded, outcomes, confined, findings } = tally;
const statuses = [...outcomes].sort().map(([status, count]) => `${count} × ${status}`);
report(
  `routes: ${runs} requests to each of ${operations.size} operations, of which ${succeeded.size} succeeded at least once (${statuses.join(", ")})`,
  findings,
);
if (confined.size > 0) console.log(`  The server was kept from reaching: ${[...confined].join(", ")}`);

for (const [name, fuzzer] of Object.entries(PARSER_FUZZERS)) {
  const inputs = runs * PARSER_RUNS_A_RUN;
  const { taken, slowestMs, findings } = await fuzzParser(fuzzer, {
    seed,
    runs: inputs,
    hangMs: PARSER_HANG_MS,
  });
  report(`${name}: ${inputs} inputs, ${taken} taken, the slowest in ${slowestMs} ms`, findings);
}
