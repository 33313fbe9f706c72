import type { Service } from "@/engine/connections/connection";

/** What the model may be told besides the conversation. All of it is private. */
export const CONTEXT_ITEMS = {
  instructions: "Your standing instructions",
  persona: "The persona",
  traits: "Traits",
  goals: "Your goals",
  memory: "Recalled facts and messages",
  seeds: "Memory seeds",
  project: "The conversation's project",
  preset: "Your default brain preset",
  hooks: "Context that your hooks add",
  learning: "Remembering what is said here",
} as const;
export type ContextName = keyof typeof CONTEXT_ITEMS;

export interface Family {
  label: string;
  /** `open` in a room by default, or `never` there. Otherwise it is private: out of a room unless bound there. */
  inRooms?: "open" | "never";
  service?: Service;
  /** Its tools work on the workspace, so they would be a way to it. */
  needsFilesystem?: boolean;
}

const families = {
  core: { label: "Finding tools and reading results", inRooms: "open" },
  web: { label: "Searching and reading the web", inRooms: "open" },
  sub_agents: { label: "Sub-agents", inRooms: "open" },
  skills: { label: "Looking up the skills that apply", inRooms: "open" },
  room_purpose: { label: "Setting a room's purpose", inRooms: "open" },
  filesystem: { label: "Your workspace" },
  commands: { label: "Commands in the sandbox", needsFilesystem: true },
  machines: { label: "Your other machines", needsFilesystem: true },
  memory: { label: "Saving and searching memory" },
  mail: { label: "Gmail", service: "google" },
  drive: { label: "Drive", service: "google" },
  github: { label: "GitHub and Codespaces", service: "github" },
  reminders: { label: "Reminders and watches" },
  // A run is a conversation of its own, in which all that is private would apply again.
  scheduled_tasks: { label: "Tasks that run later by themselves", inRooms: "never" },
  hub: { label: "Asking several models" },
  transcripts: { label: "Transcripts" },
  engine: { label: "Goals, modes and other changes to the agent" },
  custom_tools: { label: "Your custom tools" },
  other: { label: "Other tools" },
} satisfies Record<string, Family>;

/** A family of tools. Each MCP server is one, by its id. */
export type Capability = keyof typeof families | `mcp/${string}`;

export const FAMILIES: Partial<Record<Capability, Family>> = families;

export const contextRef = (name: ContextName) => `context:${name}`;
export const capabilityRef = (capability: Capability) => `capability:${capability}`;
export const skillRef = (id: string) => `skill:${id}`;
export const profileRef = (id: string) => `profile:${id}`;
