import type { IncidentKind } from "@/engine/surfaces/fault";
import type { Surface } from "@/engine/surfaces/surface";
import type { Bot } from "./bot";
import type { Setup } from "./bots/setup";

/** This process's part in the chat apps. Any process takes a webhook; one at a time holds each bot. */
export interface SurfaceHost {
  /** The adapter for this set-up. Its SDK is loaded the first time. */
  open(setup: Setup): Promise<Bot>;
  /** Counts something that was passed over, for the status page. It is stored within a second. */
  note(surface: Surface, kind: IncidentKind, detail?: string): void;
  /** Only haste: whoever holds the bot looks twice a second. */
  wake(surface: Surface): void;
  /** The owner has saved or removed a bot. Another process notices within a second. */
  reconnect(): Promise<void>;
  /** On a serverless host: how many bots had something to do at the last look, whoever holds them. */
  load(): number;
  /** The returned function ends it, and hands its leases back. */
  start(): () => Promise<void>;
}
