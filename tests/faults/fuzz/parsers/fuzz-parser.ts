import { inspect } from "node:util";
import fc from "fast-check";

const processorMs = () => process.cpuUsage().user / 1000;

/** Runs one parser on `runs` inputs. One that takes more than `hangMs` of processor time counts as a hang. */
export async function fuzzParser({ inputs, check }, { seed, runs, hangMs = Number.POSITIVE_INFINITY }) {
  const result = { taken: 0, slowestMs: 0, findings: [] as string[] };
  const property = fc.asyncProperty(inputs, async (input) => {
    const began = processorMs();
    const found = (what) => {
      const shown = inspect(input.bytes?.toString() ?? input, {
        maxStringLength: 700,
        breakLength: Number.POSITIVE_INFINITY,
      });
      result.findings.push(`${what}\n    ${shown}`);
    };
    try {
      if (await check(input)) result.taken += 1;
    } catch (error) {
      found(`${error.stack}`.slice(0, 600));
    }
    const ms = Math.round(processorMs() - began);
    result.slowestMs = Math.max(result.slowestMs, ms);
    if (ms > hangMs) found(`It took ${ms} ms.`);
  });
  await fc.assert(property, { seed, numRuns: runs });
  return result;
}
