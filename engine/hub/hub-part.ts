import type { Metered } from "@/engine/model/usage";

/** Leads an answer that was taken from a hub run into a conversation. It has no rounds or events of its own. */
export interface HubPart extends Pick<Metered, "costMicros" | "estimated"> {
  type: "hub";
  runId: string;
  slot: string;
  model: string;
  /** Outside content may have shaped it. */
  untrusted?: boolean;
}
