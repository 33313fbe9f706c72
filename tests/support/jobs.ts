import { vi } from "vitest";

export const readRun = async (app, id: string, init?) => (await app.api(`/api/runs/${id}`, init)).json();

/** The run with its steps, once it has one of these statuses. */
export function runReaches(app, id: string, statuses: string[], init?) {
  return vi.waitFor(
    async () => {
      const run = await readRun(app, id, init);
      if (!statuses.includes(run.status))
        throw new Error(`The run is not ${statuses}: ${JSON.stringify(run)}`);
      return run;
    },
    { timeout: 30_000, interval: 25 },
  );
}

export const runEnded = (app, id: string, init?) =>
  runReaches(app, id, ["done", "failed", "cancelled"], init);
