import type { JSONSchema7 } from "@ai-sdk/provider";
import type { z } from "zod";
import type { Permission } from "@/engine/connections/connection";
import type { Concern, Situation } from "@/engine/policy/sentinels";
import type { Capability } from "@/engine/resolver/catalogue";
import type { Settings } from "@/engine/settings/registry";
import type { Printed } from "@/engine/shaping/shape-log";
import type { FilePart } from "@/engine/turn/entry";

/**
 * - `read` changes nothing: reads run in parallel, and are repeated after a crash.
 * - `write` may change the workspace: writes run one at a time, and never twice.
 * - `engine` changes the agent itself, such as a mode or a goal. It runs as a write does, and leaves the workspace alone.
 * - `outside` may change something at another service. It too runs as a write does, and leaves the workspace alone.
 */
export type ToolEffect = "read" | "write" | "engine" | "outside";

export interface ToolResult {
  /** The whole output. The tool door removes secrets, shortens it and keeps the rest for paging. */
  text: string;
  /** The tool ran and did not succeed, as with a non-zero exit code. */
  failed?: boolean;
  /** The text holds outside content, which marks the conversation. */
  untrusted?: boolean;
  /** It is the user's mail or Drive, which others can write to and must not read. Implies `untrusted`. */
  confidential?: boolean;
  /** The user has to connect a service first, and is shown a button for that. */
  connect?: Permission;
  /** It is a page or a search result as it came, so the model chose none of the addresses in it. */
  fetched?: boolean;
  /** Something was weaker than usual (hmmm); shown to the user and put on the audit chain. */
  notice?: string;
  /** Tools to declare to the model from the next round on. */
  reveals?: string[];
  /** For the model to look at, in the rest of this turn. One that cannot see is told so. */
  picture?: FilePart;
  /** For the user, with the answer. */
  sends?: FilePart;
  /** Hands the work to a sub-agent, whose last words become the result. The tool's time limit is not the sub-agent's. */
  task?: string;
}

/** What a call does beyond the workspace, for the sentinels to judge. */
export interface ToolReach {
  /** Hosts that the call may send anything to. Each needs an approval or a rule. */
  hosts?: string[];
  /** A page that the call reads. In a marked conversation, one that the model made up needs approval. */
  url?: string;
  /** The search engine that is sent the model's words. Once mail or Drive has been read, it needs an approval or a rule. */
  searches?: string;
  /** What the call acts on at a fixed service. Each needs an approval, or a rule for its `target` if it has one. */
  service?: Concern | Concern[];
  /** Where that service is told to send data. In a marked conversation, one that the model chose needs approval. */
  destinations?: Destinations;
  /** It runs the model's code where the network is open, so its arguments need not show where data goes. */
  anywhere?: boolean;
}

export interface Destinations {
  urls: string[];
  /** Mail addresses, phone numbers, channels and the like. */
  recipients: string[];
}

/** What sets a tool that a user added apart from a0p's own. */
interface Added {
  /** Who offers it, in the user's own words, such as the name that they gave an MCP server. Absent for their own. */
  server?: string;
  /** Its arguments, as they are declared to a model. */
  parameters(): JSONSchema7;
  /** The slots, providers or model ids that may use it. Empty means all. */
  models: readonly string[];
  /** It is declared in every prompt of its user's, beside the core tools. */
  atHand?: boolean;
}

export interface Tool<Context, Input = unknown> {
  name: string;
  /** For the model. State limits here, since some providers drop them from the schema. */
  description: string;
  input: z.ZodType<Input>;
  effect: ToolEffect;
  /** Its family, which a place permits or not. The registry gives a group's to those that name none. */
  capability?: Capability;
  /** Further families that one call is a way into. */
  alsoUses?(input: Input): Capability[];
  /** Declared in every prompt. The model finds other tools with `find_tools`. */
  core?: boolean;
  added?: Added;
  /** Somebody else wrote its description, so a prompt that declares it marks the conversation. */
  untrusted?: boolean;
  ownerOnly?: boolean;
  /** Only a turn whose charter declares it has it. */
  forJobs?: boolean;
  /** Only a turn whose message came from a chat app has it. */
  forSurfaces?: boolean;
  /** Only a conversation that is held in a room has it. */
  forRooms?: boolean;
  /** False while the part of a0p that it belongs to is turned off. */
  isOn?(settings: Settings): boolean;
  /** It starts work that goes on out of the user's sight. */
  background?: boolean;
  /** Its old output is not pruned from prompts. A user can protect further tools in the settings. */
  protected?: boolean;
  /** Characters that the model sees at a time, where that is not the usual 4,000. */
  outputChars?: number;
  /** How long a call may take, where that is not a little more than a command may. */
  timeLimitMs?(input: Input): number;
  /** Opts in to shaping, and says what the call prints. Without it, output is only ever cut to length. */
  prints?(input: Input): Printed;
  /** Its own way to cut a result to `limit` characters. Undefined leaves it to the door. */
  shorten?(
    input: Input,
    output: { text: string; limit: number; id: string },
  ): Pick<ToolResult, "text" | "reveals"> | undefined;
  /** The part of the argument check that has to run off the main thread. It gives what is wrong, if anything. */
  check?(input: Input, signal: AbortSignal): Promise<string | undefined>;
  /** What it needs of a connected service. */
  needs?: Permission;
  /** Why it cannot run for this user just now. It is asked before the sentinels. */
  lacks?(context: Context): Promise<Pick<ToolResult, "text" | "connect"> | undefined>;
  /** The call in one short line of plain words, such as "Read notes.md". */
  summarize(input: Input): string;
  reach?(input: Input): ToolReach;
  /** Why this change to the engine is not the agent's to make alone. The user is asked, and no rule spares that. */
  needsConsent?(
    input: Input,
    situation: Pick<Situation, "settings" | "marked" | "engine">,
  ): string | undefined;
  /** Throws an `AppError` for a failure that the model should be told about. */
  run(input: Input, context: Context): Promise<ToolResult>;
}
