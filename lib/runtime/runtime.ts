import type { LRUCache } from "lru-cache";
import type { Database } from "@/db/database";
import type { Clock } from "@/engine/clock";
import type { Model } from "@/engine/model/model";
import type { Settings } from "@/engine/settings/registry";
import type { InstanceNotary } from "@/lib/audit/notary";
import type { Courier } from "@/lib/bridge/courier";
import type { Drafts } from "@/lib/code/draft/draft";
import type { Tally } from "@/lib/files/quota";
import type { RateLimiter } from "@/lib/http/rate-limiter";
import type { JobHost } from "@/lib/jobs/host";
import type { ModalService } from "@/lib/machines/adapters/modal-service";
import type { McpConnections } from "@/lib/mcp/connections";
import type { NetworkDoor } from "@/lib/network/network-door";
import type { SlotConfig } from "@/lib/providers/slot-config";
import type { Sandbox } from "@/lib/sandbox/sandbox";
import type { ScriptPool } from "@/lib/scripts/script-pool";
import type { InstanceKeys } from "@/lib/secrets/instance-keys";
import type { Shifts } from "@/lib/serverless/shifts";
import type { FileStorage } from "@/lib/storage/storage";
import type { SurfaceHost } from "@/lib/surfaces/host";
import type { Observer } from "@/lib/telemetry/observer";
import type { HeldCommand } from "@/lib/terminal/held";
import type { BuiltInTool } from "@/lib/tools/context";
import type { ReadHistory } from "@/lib/turns/history-cache";
import type { TurnHost } from "@/lib/turns/host";
import type { Config } from "./config";
import type { Log } from "./log";
import type { Seats } from "./seats";

/** Everything that exists once in a process. `createRuntime` wires it. */
export interface Runtime {
  config: Config;
  database: Database;
  keys: InstanceKeys;
  notary: InstanceNotary;
  storage: FileStorage;
  network: NetworkDoor;
  /** Probed on first use. */
  sandbox(): Promise<Sandbox>;
  /** Runs users' JavaScript. It starts no thread until then. */
  scripts: ScriptPool;
  mcp: McpConnections;
  /** For a use case that a tool calls, which cannot import the registry that it is in. */
  toolsFor(settings: Settings, charter?: null, added?: readonly BuiltInTool[]): BuiltInTool[];
  builtInTools: readonly BuiltInTool[];
  turns: TurnHost;
  jobs: JobHost;
  bridge: Courier;
  surfaces: SurfaceHost;
  /** The terminal's commands that run in this process. */
  commands: Map<string, HeldCommand>;
  modal: ModalService;
  /** For what is due at a time of day. Leases go by the database's clock. */
  clock: Clock;
  /** By that clock. */
  startedAt: number;
  readHistory: ReadHistory;
  drafts: Drafts;
  seats: Seats;
  /** The ids of the reservations that this process has to renew. */
  liveHolds: Set<string>;
  /** What each user's files took when they were last measured, and since. */
  roomTallies: Map<string, Tally>;
  openModels: LRUCache<string, Model>;
  environmentSlots: SlotConfig[];
  /** Values from the environment, and the chat apps' tokens, that must reach no prompt, tool output or log. */
  secrets: string[];
  requestLimiter: RateLimiter;
  /** Routes and actions: how many are being answered, and how many that may have left work have been. */
  requests: { open: number; answered: number; draining: boolean };
  /** Only on a serverless host. */
  shifts?: Shifts;
  observers: Observer[];
  log: Log;
}

const shared = globalThis as { a0pRuntime?: Promise<Runtime> };

export function publishRuntime(runtime: Promise<Runtime>): void {
  shared.a0pRuntime = runtime;
}

/** The runtime that `instrumentation.ts` started. It lives on `globalThis`, as each bundle has its own modules. */
export function currentRuntime(): Promise<Runtime> {
  return shared.a0pRuntime ?? Promise.reject(new Error("The runtime has not been started."));
}
