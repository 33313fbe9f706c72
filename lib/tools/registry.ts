import type { Charter } from "@/engine/jobs/run";
import { underCharter } from "@/engine/jobs/under-charter";
import type { Settings } from "@/engine/settings/registry";
import { stepFailed } from "./automation/step-failed";
import { brainTools } from "./brain";
import type { BuiltInTool } from "./context";
import { hubTools } from "./hub";
import { memoryTools } from "./memory";
import { delegate } from "./meta/delegate";
import { findTools } from "./meta/find-tools";
import { readOutput } from "./meta/read-output";
import { modelRegistryTools } from "./model-registry";
import { scheduleTools } from "./schedules";
import { skillTools } from "./skills";
import { transcriptTools } from "./transcripts";
import { triadTools } from "./triad";
import { webTools } from "./web";
import { workspaceTools } from "./workspace";

export const TOOLS: readonly BuiltInTool[] = [
  ...workspaceTools,
  ...webTools,
  ...memoryTools,
  delegate,
  findTools,
  readOutput,
  ...triadTools,
  ...brainTools,
  ...modelRegistryTools,
  ...skillTools,
  ...transcriptTools,
  stepFailed,
  ...scheduleTools,
  ...hubTools,
];

/** Without those whose part of a0p is turned off. */
export function toolsFor(settings: Settings, charter?: Charter | null): BuiltInTool[] {
  const on = TOOLS.filter((tool) => tool.isOn?.(settings) ?? true);
  return charter ? underCharter(on, charter) : on.filter(({ forJobs }) => !forJobs);
}
