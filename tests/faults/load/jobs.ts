import { wasTaken } from "./client";

const DUE_IN_MS = 1500;

/** After a burst of errors, an unattended run waits for its user's word. That is not being stuck. */
async function letGoOnIfAsked(client, records, runId) {
  const { heldBecause } = await client.read(`/api/runs/${runId}`);
  if (!heldBecause?.includes("until you let it go on")) return;
  if (wasTaken(await client.insist(`/api/runs/${runId}/retry`, { method: "POST" }), 409))
    records.letGoOn += 1;
}

/** Sets a schedule that runs once, waits for its run, and clears it away. */
const schedule =
  (kind, planOf) =>
  async ({ client, records }, tag) => {
    const trigger = { kind: "once", at: new Date(Date.now() + DUE_IN_MS).toISOString() };
    // Sent once: a second request would make a second schedule. On a slow machine its time may have passed.
    const reply = await client.attempt("/api/schedules", { json: { name: tag, trigger, ...planOf(tag) } });
    if (!wasTaken(reply, 422) || !reply.json) return;
    const path = `/api/schedules/${reply.json.id}`;
    const { outcome } = await client.until(async () => {
      const { lastRuns, openRunId } = await client.read(path);
      if (openRunId) await letGoOnIfAsked(client, records, openRunId);
      return lastRuns[0];
    });
    records.schedules.push({ tag, kind, outcome });
    wasTaken(await client.insist(path, { method: "DELETE" }), 404);
  };

export const reminder = schedule("reminder", (tag) => ({
  action: { kind: "notify", text: `Remember ${tag}` },
}));

export const scheduledCommand = schedule("agent", (tag) => ({
  action: { kind: "agent", text: `Run ${tag}` },
  tools: ["run_command"],
  budgetUsd: 5,
}));
