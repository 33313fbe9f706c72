import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readOptions } from "../options";
import { withSmallDisk } from "./small-disk";

const options = readOptions({ faults: 200, seed: 1 });
const folder = mkdtempSync(join(tmpdir(), "a0p-chaos-"));
const { prefix, problem } = withSmallDisk(folder);
if (problem) console.log(`SKIPPED: the fault "full disk", since no tmpfs can be mounted here (${problem}).`);

const script = join(import.meta.dirname, "run-process.ts");
const node = [process.execPath, ...process.execArgv];
const [program, ...args] = [...prefix, ...node, script, JSON.stringify({ ...options, folder })];
const run = spawn(program, args, { stdio: "inherit" });
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => run.kill("SIGTERM"));
const [code] = await once(run, "exit");
rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
process.exitCode = code ?? 1;
