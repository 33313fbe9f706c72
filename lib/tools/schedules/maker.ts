import type { z } from "zod";
import type { Permission } from "@/engine/connections/connection";
import type { Capability } from "@/engine/resolver/catalogue";
import { describeAction, SCHEDULE_LIMITS, type TriggerSpec } from "@/engine/schedules/schedule";
import type { Tool } from "@/engine/tools/tool";
import { createSchedule } from "@/lib/schedules/schedules";
import { type newSchedule, planFields, withDefaults } from "@/lib/schedules/schemas";
import type { Moment } from "@/lib/schedules/triggers/trigger";
import { momentOf } from "@/lib/schedules/views";
import { defineTool, type ToolContext } from "../context";
import { defineServiceTool } from "../services/service-tool";
import { scheduleLine } from "./report";

type Wanted = Omit<z.output<typeof newSchedule>, "trigger">;

interface Maker<Input> {
  name: string;
  description: string;
  input: z.ZodType<Input>;
  /** What is made, for the tool's line and the approval card. */
  noun: string;
  wanted(input: NoInfer<Input>): Wanted;
  when(input: NoInfer<Input>, zone: string): string;
  trigger(input: NoInfer<Input>, at: Moment): TriggerSpec;
  afterword?: string;
  needs?: Permission;
  capability?: Capability;
}

/** A tool that makes a schedule. Each call is put to the user in plain words, and no rule spares that. */
export function maker<Input>({ noun, wanted, when, trigger, afterword = "", needs, ...named }: Maker<Input>) {
  const tool: Tool<ToolContext, Input> = {
    ...named,
    effect: "engine",
    alsoUses: (input) => (wanted(input).action.kind === "notify" ? [] : ["scheduled_tasks"]),
    summarize: (input) => `Set up ${noun}: ${wanted(input).name}`,
    needsConsent: (input, { settings }) =>
      `This sets up ${noun}, “${wanted(input).name}”. ${when(input, settings.timeZone)}. ${describeAction(withDefaults(wanted(input)))}`,
    async run(input, { user, conversationId, runId }) {
      const at = await momentOf(user);
      const made = await createSchedule(
        user,
        { ...wanted(input), trigger: trigger(input, at) },
        { conversationId, runId },
      );
      return {
        text: `It is set, and the user can change it at /schedules.\n${scheduleLine(made, at.zone)}\n${afterword}`.trim(),
      };
    },
  };
  return needs ? defineServiceTool({ ...tool, needs }) : defineTool(tool);
}

export const agentFields = {
  name: planFields.name.describe("A few words"),
  tools: planFields.tools
    .optional()
    .describe("All that the task needs, such as web_search and fetch_url. It has no others"),
  budgetUsd: planFields.budgetUsd.optional().describe(`For one run; ${SCHEDULE_LIMITS.budgetUsd} by default`),
  slot: planFields.slot.optional().describe("Only if the user names a model slot"),
};

type AgentInput = z.output<z.ZodObject<typeof agentFields>> & { task?: string };

export function taskOrNotice({ name, task, tools, budgetUsd, slot }: AgentInput): Wanted {
  return { name, action: { kind: task ? "agent" : "notify", text: task ?? "" }, tools, budgetUsd, slot };
}
