import { vi } from "vitest";
import { query } from "./database";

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

/** No tick and no check of the chain comes due on this server any more, so that no row changes by itself. */
export const stillHeartbeats = ({ databaseUrl }) =>
  query(
    databaseUrl,
    `create function never_due() returns trigger language plpgsql as $$ begin
      new.due_at = '2999-01-01'; new.earliest_at = new.due_at; new.chain_checked_at = new.due_at; return new; end $$;
    create trigger never_due before insert or update on heartbeats for each row execute function never_due();
    update heartbeats set due_at = due_at`,
  );
