import fc from "fast-check";
import { diceOf } from "../../dice";
import { countIn } from "../../load/records";
import { requestsFor } from "./requests";

const HANG_MS = 60_000;
/** What the server logs for an error that it did not expect, in a request or behind one. */
const LOGGED_FAULT =
  /^(A (request|turn|tool|command|replay|step of a job) failed|A stream broke off|The engine could not learn|.* failed, and is being tried again| ?⨯|Error\b).*(\n +at .*)?/gm;
/** These can switch off what the other routes need. */
const CHANGES_EVERYTHING =
  /^\/api\/(settings|budget|emergency-stop|agent\/slots|resolver\/bindings|brain\/default)/;

/** Writes come first, so that reads meet what they have stored, and deletions last. */
function phaseOf({ method, path }) {
  if (method === "DELETE") return 3;
  if (method === "GET") return 2;
  return CHANGES_EVERYTHING.test(path) ? 1 : 0;
}

async function operationsOf(server, seed) {
  const { paths } = await (await server.api("/api/openapi.json")).json();
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      path,
      method: method.toUpperCase(),
    })),
  );
  return diceOf(`${seed}`)
    .shuffled(operations)
    .sort((a, b) => phaseOf(a) - phaseOf(b));
}

/** The status once the whole reply has come, or why it did not. */
export async function outcomeOf(server, { address, ...init }, hangMs = HANG_MS): Promise<number | string> {
  try {
    const response = await server.api(address, {
      ...init,
      redirect: "manual",
      signal: AbortSignal.timeout(hangMs),
    });
    await response.arrayBuffer();
    return response.status;
  } catch (error) {
    return error.name === "TimeoutError" ? "hang" : `broken (${error.cause?.code ?? error.message})`;
  }
}

/** Sends `runs` requests to every operation of the stage's server, and adds what came of them to `tally`. */
export async function fuzzRoutes(stage, { seed, runs }, tally = newTally()) {
  const { server } = stage;
  for (const [n, operation] of (await operationsOf(server, seed)).entries()) {
    const name = `${operation.method} ${operation.path}`;
    tally.operations.add(name);
    for (const request of fc.sample(requestsFor(operation, stage), {
      seed: seed * 1000 + n,
      numRuns: runs,
      unbiased: true,
    })) {
      const logged = server.output().length;
      const outcome = await outcomeOf(server, request);
      countIn(tally.outcomes, `${outcome}`);
      if (outcome < 400) tally.succeeded.add(name);
      const faults = server.output().slice(logged).match(LOGGED_FAULT) ?? [];
      if (outcome === 500 || typeof outcome === "string" || faults.length > 0) {
        const sent = `${request.method} ${request.address.slice(0, 200)} ${`${request.body ?? ""}`.slice(0, 500)}`;
        tally.findings.push(
          [`${outcome} at ${name}`, sent, ...faults.map((fault) => fault.slice(0, 400))].join("\n    "),
        );
      }
    }
    if (operation.path === "/api/emergency-stop") await server.api(operation.path, { method: "DELETE" });
  }
  for (const [, target] of server.output().matchAll(/^confined: (.*)/gm)) tally.confined.add(target);
  // A server that had signed its owner out would pass with nothing but 401s.
  const { status } = await server.api("/api/auth/user");
  if (status !== 200) tally.findings.push(`The owner was shut out, with ${status}.`);
  return tally;
}

export const newTally = () => ({
  operations: new Set<string>(),
  succeeded: new Set<string>(),
  outcomes: new Map<string, number>(),
  /** Addresses that the server was kept from reaching. */
  confined: new Set<string>(),
  findings: [] as string[],
});
