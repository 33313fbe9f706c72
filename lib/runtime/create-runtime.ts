import { LRUCache } from "lru-cache";
import { openDatabase } from "@/db/database";
import { createPool, createPoolBehindPooler, type OpenPool } from "@/db/pool";
import { createRedactor } from "@/engine/text/redact";
// biome-ignore lint/style/noRestrictedImports: this is the one place that wires everything together
import { loadJobs, openRunner } from "@/inngest/load";
import { createNotary } from "@/lib/audit/notary";
import { createCourier } from "@/lib/bridge/courier";
import { createDrafts } from "@/lib/code/draft/draft";
import { createRateLimiter } from "@/lib/http/rate-limiter";
import { createJobHost } from "@/lib/jobs/job-host";
import { modalService } from "@/lib/machines/adapters/modal-service";
import { createMcpConnections } from "@/lib/mcp/connections";
import { createNetworkDoor } from "@/lib/network/create-network-door";
import { environmentSlots } from "@/lib/providers/environment-slots";
import { NO_SANDBOX } from "@/lib/sandbox/no-sandbox";
import { openSandbox } from "@/lib/sandbox/open-sandbox";
import type { Sandbox } from "@/lib/sandbox/sandbox";
import { createScriptPool } from "@/lib/scripts/script-pool";
import { environmentSecrets } from "@/lib/secrets/environment-secrets";
import { deriveInstanceKeys } from "@/lib/secrets/instance-keys";
import { openStorage } from "@/lib/storage/open-storage";
import { checkBotEnvironment } from "@/lib/surfaces/bots/setup";
import { createSurfaceHost } from "@/lib/surfaces/surface-host";
import { openObservers } from "@/lib/telemetry/open-observers";
import { TOOLS, toolsFor } from "@/lib/tools/registry";
import { createHistoryReader } from "@/lib/turns/history-cache";
import { createTurnHost } from "@/lib/turns/turn-host";
import type { Config } from "./config";
import { createLog } from "./log";
import { prepareDatabase } from "./prepare-database";
import type { Runtime } from "./runtime";
import { createSeats } from "./seats";
import { systemClock } from "./system-clock";

async function poolsFor({
  databaseUrl,
  databaseAccess: { directUrl, driver, wsProxy },
}: Config): Promise<OpenPool> {
  if (driver === "vercel") return (await import("@/db/vercel-pool")).vercelPools(wsProxy);
  return directUrl === databaseUrl ? createPool : createPoolBehindPooler;
}

/** Migrates the database and wires the engine to its adapters. Starts no background work. */
export async function createRuntime(config: Config, clock = systemClock): Promise<Runtime> {
  const runtime = await wireRuntime(config, clock);
  try {
    await prepareDatabase(runtime);
    return runtime;
  } catch (error) {
    await runtime.database.close();
    throw error;
  }
}

/** The wiring alone, which touches neither the database nor the disk. */
export async function wireRuntime(config: Config, clock = systemClock): Promise<Runtime> {
  const secrets = environmentSecrets(config.env);
  const redact = createRedactor(secrets);
  const log = createLog(redact, config.logFormat);
  const slots = environmentSlots(config.env);
  checkBotEnvironment(config.env);

  const keys = deriveInstanceKeys(config.secret, config.secondSecret);
  const notary = createNotary(keys);
  const database = openDatabase({
    url: config.databaseUrl,
    notary,
    billed: config.billing !== undefined,
    poolSize: config.databaseAccess.poolSize,
    openPool: await poolsFor(config),
    onAudited(events) {
      for (const observer of runtime.observers) observer.audited?.(events);
    },
    onError: (error) => log(`A database connection was lost: ${error.message}`),
    onQueued: (receiver) => runtime.bridge.wake(receiver),
  });

  const network = createNetworkDoor({ allowHosts: config.allowHosts });
  let sandbox: Promise<Sandbox> | undefined;
  const runtime: Runtime = {
    config,
    network,
    sandbox() {
      if (config.serverless) return Promise.resolve(NO_SANDBOX);
      sandbox ??= openSandbox({ prefer: config.sandbox, network, hide: [config.dataDir] }).then((opened) => {
        if (opened.fallbackReason)
          log(`Commands run in just-bash, since bubblewrap is not usable: ${opened.fallbackReason}`);
        return opened;
      });
      return sandbox;
    },
    scripts: createScriptPool(),
    mcp: createMcpConnections(),
    toolsFor,
    builtInTools: TOOLS,
    turns: createTurnHost(() => runtime),
    jobs: createJobHost(() => runtime, { jobs: loadJobs, runner: openRunner }),
    bridge: createCourier(() => runtime),
    surfaces: createSurfaceHost(() => runtime),
    commands: new Map(),
    modal: modalService,
    clock,
    startedAt: clock.now(),
    readHistory: createHistoryReader(),
    drafts: createDrafts(),
    seats: createSeats(),
    liveHolds: new Set(),
    roomTallies: new Map(),
    openModels: new LRUCache({ max: 200 }),
    environmentSlots: slots,
    secrets,
    database,
    keys,
    notary,
    storage: openStorage(config, database.db),
    requestLimiter: createRateLimiter(config.rateLimit, 60_000),
    requests: { open: 0, answered: 0, draining: false },
    observers: [],
    log,
  };
  runtime.observers = await openObservers(runtime, redact);
  return runtime;
}
