import type { Charter } from "@/engine/jobs/run";
import { underCharter } from "@/engine/jobs/under-charter";
import { toolNamesOf, whyBarred } from "@/engine/resolver/bar";
import type { Capability } from "@/engine/resolver/catalogue";
import type { Resolution } from "@/engine/resolver/resolution";
import type { Settings } from "@/engine/settings/registry";
import { hintAtOthers, withSomeAtHand } from "@/engine/tools/at-hand";
import { generateTool } from "./added/generate-tool";
import { stepFailed } from "./automation/step-failed";
import { brainTools } from "./brain";
import { codespaceTools } from "./codespaces";
import { commandTools } from "./commands";
import type { BuiltInTool } from "./context";
import { driveTools } from "./drive";
import { githubTools } from "./github";
import { gmailTools } from "./gmail";
import { hubTools } from "./hub";
import { memoryTools } from "./memory";
import { delegate } from "./meta/delegate";
import { findTools } from "./meta/find-tools";
import { readOutput } from "./meta/read-output";
import { modelRegistryTools } from "./model-registry";
import { setRoomPurpose } from "./rooms/set-purpose";
import { scheduleTools } from "./schedules";
import { skillTools } from "./skills";
import { sendFile } from "./surfaces/send-file";
import { transcriptTools } from "./transcripts";
import { triadTools } from "./triad";
import { webTools } from "./web";
import { setAiWelcome } from "./welcome";
import { workspaceTools } from "./workspace";
import { readAttached } from "./workspace/read-attached";

const family = (capability: Capability, tools: readonly BuiltInTool[]) =>
  tools.map((tool) => (tool.capability ? tool : { ...tool, capability }));

export const TOOLS: readonly BuiltInTool[] = [
  ...family("filesystem", workspaceTools),
  ...family("web", webTools),
  ...family("memory", memoryTools),
  delegate,
  findTools,
  readOutput,
  ...family("engine", [...triadTools, ...brainTools, ...modelRegistryTools]),
  ...family("skills", skillTools),
  ...family("transcripts", transcriptTools),
  ...family("engine", [setAiWelcome]),
  stepFailed,
  ...family("reminders", scheduleTools),
  ...family("mail", gmailTools),
  ...family("drive", driveTools),
  ...family("hub", hubTools),
  ...family("commands", commandTools),
  ...family("github", [...githubTools, ...codespaceTools]),
  ...family("engine", [generateTool]),
  setRoomPurpose,
  sendFile,
];

/** A user's tool keeps its name when a later release gives one of a0p's own the same. */
export const withAdded = (added: readonly BuiltInTool[]) => [
  ...TOOLS.filter(({ name }) => !added.some((tool) => tool.name === name)),
  ...added,
];

interface KindOfTurn {
  charter?: Charter | null;
  onSurface?: boolean;
  inRoom?: boolean;
}

/** With those that the user has added, and without those that are for other kinds of turn. */
export const toolsOfKind = ({ charter, onSurface, inRoom }: KindOfTurn, added: readonly BuiltInTool[]) =>
  withAdded(added).filter(
    ({ name, forJobs, forSurfaces, forRooms }) =>
      (!forJobs || charter?.declares?.includes(name)) && (!forSurfaces || onSurface) && (!forRooms || inRoom),
  );

function forModel(kept: BuiltInTool[], charter: Charter | null | undefined): BuiltInTool[] {
  const tools = withSomeAtHand(charter ? underCharter(kept, charter) : kept);
  const hint = hintAtOthers(tools);
  return tools.map((tool) =>
    hint && tool === findTools ? { ...tool, description: tool.description + hint } : tool,
  );
}

/** What a turn has where nothing is bound: all that is switched on. */
export function toolsFor(
  settings: Settings,
  charter?: Charter | null,
  added: readonly BuiltInTool[] = [],
): BuiltInTool[] {
  const on = toolsOfKind({ charter }, added).filter((tool) => tool.isOn?.(settings) ?? true);
  return forModel(on, charter);
}

/** The tools that the resolver has left a turn. */
export function toolsIn(
  resolution: Resolution,
  charter: Charter | null | undefined,
  added: readonly BuiltInTool[],
): BuiltInTool[] {
  const names = toolNamesOf(resolution);
  const standIns = whyBarred(resolution, ["filesystem"]) ? [readAttached] : [];
  return forModel([...standIns, ...withAdded(added).filter(({ name }) => names.has(name))], charter);
}
