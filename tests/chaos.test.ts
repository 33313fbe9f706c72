import { expect, it } from "vitest";
import { launch } from "./support/launcher";

it("loses, repeats and overspends nothing under one fault of each kind", { timeout: 400_000 }, async ({
  skip,
}) => {
  const run = launch([process.execPath, "--import=tsx", "tests/faults/chaos/main.ts", "--faults=5"]);
  const code = await run.exited;
  const output = run.output();
  expect(code, output).toBe(0);
  for (const kind of ["server killed", "PostgreSQL restarted", "lease holder frozen", "provider stream cut"])
    expect(output).toMatch(new RegExp(`^ {2}${kind}: [12] `, "m"));
  expect(output).toMatch(/messages accepted: [1-9]/);
  skip(output.includes("SKIPPED"), "All but the full disk has run: no tmpfs can be mounted here.");
  expect(output).toMatch(/^ {2}full disk: 1 /m);
});
