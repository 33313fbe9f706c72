/** The console's tabs in their five groups. A tab's page is `app/(app)/console/<its key>`. */
export const CONSOLE_TABS = {
  workflow: {
    group: "Agent",
    label: "Workflow",
    purpose: "What the agent is doing now, whether its record is intact, and how to stop it.",
  },
  runs: {
    group: "Agent",
    label: "Runs",
    purpose: "Work done in the background: its steps, what it cost, and what went wrong.",
  },
  bandit: {
    group: "Agent",
    label: "Bandit",
    purpose: "Which models, tools and routes have worked best for you.",
  },
  metrics: { group: "Agent", label: "Metrics", purpose: "What the agent has used and cost, and its limits." },
  memory: {
    group: "Memory",
    label: "Memory",
    purpose: "The short notes that the agent keeps about you, and how they shape its answers.",
  },
  edcm: {
    group: "Memory",
    label: "EDCM",
    purpose: "How your conversations are going, and when the agent corrected course.",
  },
  brain: {
    group: "Memory",
    label: "Brain",
    purpose: "Which models work on an answer, in which order, and with how much say.",
  },
  transcripts: {
    group: "Memory",
    label: "Transcripts",
    purpose: "Scan the conversations that you have imported for where they went wrong.",
  },
  s17: {
    group: "Memory",
    label: "S17",
    purpose: "The usual rhythm of the agent's work, and any sudden break in it.",
  },
  psi: {
    group: "Triad",
    label: "Psi Ψ",
    purpose: "How the agent's safety checks have gone, and how careful it is set to be.",
  },
  omega: {
    group: "Triad",
    label: "Omega Ω",
    purpose: "The goals that the agent keeps in mind, and how much it does on its own.",
  },
  heartbeat: {
    group: "Triad",
    label: "Heartbeat",
    purpose: "What the agent looks into while you are away, and what it has found.",
  },
  system: {
    group: "System",
    label: "System",
    purpose: "Turn each part of the engine on or off, and tune it.",
  },
  places: {
    group: "System",
    label: "Places",
    purpose: "What applies where: what the agent is told and can do in each place, and why.",
  },
  logs: { group: "System", label: "Logs", purpose: "What each part of the engine did, newest first." },
  tools: { group: "Tools", label: "Tools", purpose: "What the agent can do, and what it may do unasked." },
  keys: { group: "Tools", label: "Keys", purpose: "The keys that a0p uses for models, and yours for a0p." },
  context: { group: "Tools", label: "Context", purpose: "What the model is told before your first word." },
  api: { group: "Tools", label: "API", purpose: "How to use a0p from other programs." },
  export: { group: "Tools", label: "Export", purpose: "Take the engine's state, logs and records with you." },
} as const;

export type ConsoleTab = keyof typeof CONSOLE_TABS;

const TABS = Object.entries(CONSOLE_TABS).map(([key, tab]) => ({ ...tab, href: `/console/${key}` }));

export const CONSOLE_GROUPS = [...new Set(TABS.map(({ group }) => group))].map((name) => ({
  name,
  tabs: TABS.filter(({ group }) => group === name),
}));

export const consoleMetadata = (tab: ConsoleTab) => ({ title: CONSOLE_TABS[tab].label });
