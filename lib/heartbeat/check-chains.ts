import { claimChainCheck, findHeartbeat, updateHeartbeat } from "@/db/stores/heartbeat";
import { readStanding } from "@/db/stores/standing";
import { HOUR_MS } from "@/engine/calendar";
import type { ChainCheck } from "@/engine/heartbeat/views";
import { verifyChainAfter } from "@/lib/audit/audit-log";
import { writeLogs } from "@/lib/logs/write-logs";
import { notify } from "@/lib/notifications/notify";
import { runtimeFor, type UserRuntime } from "@/lib/runtime/caller";
import type { Runtime } from "@/lib/runtime/runtime";

const AFTER_START_MS = 5000;
const EVERY_MS = HOUR_MS;
const CHECKS_KEPT = 24;
const USERS_A_SECOND = 50;

async function verdictOn(user: UserRuntime): Promise<Omit<ChainCheck, "at">> {
  try {
    const { valid, events, problem } = await verifyChainAfter(user);
    return { status: valid ? "OK" : "CHAIN_ERROR", events, problem };
  } catch (error) {
    user.runtime.log("An audit chain could not be checked", error);
    return { status: "ERROR", events: 0, problem: "It could not be read. The server's log has the details." };
  }
}

async function checkChain(user: UserRuntime, now: number): Promise<void> {
  const check = { at: new Date(now).toISOString(), ...(await verdictOn(user)) };
  await user.change(async (change) => {
    const before = (await findHeartbeat(change))?.chainChecks ?? [];
    updateHeartbeat(change, { chainChecks: [check, ...before].slice(0, CHECKS_KEPT) });
    // The same problem is told of once.
    if (check.status === "OK" || before[0]?.problem === check.problem) return;
    const title =
      check.status === "ERROR" ? "Your audit log could not be checked" : "Your audit log is not intact";
    notify(change, { kind: "alert", title, body: check.problem, href: "/console/heartbeat#chain" });
    const entry = { subsystem: "heartbeat", event: check.status, summary: `${title}. ${check.problem}` };
    writeLogs(change, (await readStanding(change)).settings, [entry]);
  });
}

/** Checks each user's whole chain shortly after this process has started, and then every hour. */
export async function checkChains(runtime: Runtime, now: number): Promise<void> {
  // Functions start all the time.
  const startedAt = runtime.config.serverless ? 0 : runtime.startedAt;
  if (now < startedAt + AFTER_START_MS) return;
  const since = new Date(Math.max(startedAt, now - EVERY_MS + 1));
  for (let checked = 0; checked < USERS_A_SECOND && !runtime.turns.isClosing(); checked++) {
    const userId = await claimChainCheck(runtime.database.db, since, new Date(now));
    if (!userId) return;
    await checkChain(runtimeFor(runtime, userId), now);
  }
}
