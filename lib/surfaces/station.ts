import type { BotLease } from "@/db/stores/surface-bots";
import type { IncidentKind, SurfaceFault } from "@/engine/surfaces/fault";
import type { Place } from "@/engine/surfaces/message";
import type { BotIdentity, Surface } from "@/engine/surfaces/surface";
import type { Runtime } from "@/lib/runtime/runtime";
import type { Bot } from "./bot";

/** A bot in the one process that holds its connection, which alone handles its inbox and sends its outbox. */
export interface Station {
  runtime: Runtime;
  surface: Surface;
  bot: Bot;
  self: BotIdentity;
  lease: BotLease;
  /** Aborts when this process is to stop serving it. */
  signal: AbortSignal;
  note(kind: IncidentKind, detail?: string): void;
  /** Makes a call that counts against a chat's rate limit, once that and the lease allow it. */
  paced<T>(place: Place, call: () => Promise<T>): Promise<T>;
  /** The app no longer accepts the bot. */
  fail(fault: SurfaceFault): void;
}
