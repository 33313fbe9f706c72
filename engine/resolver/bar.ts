import type { Tool } from "@/engine/tools/tool";
import type { Capability } from "./catalogue";
import { explain } from "./explain";
import { allOf, type Item, type Resolution } from "./resolution";
import { familiesOf } from "./tool-families";

/** Why the place does not permit a call, if it does not. `tool` is absent if the turn lacks it. */
export type Bar = (name: string, checked?: { tool: Tool<never>; input: unknown }) => string | undefined;

export const refusalOf = ({ reason }: Item) =>
  `Not permitted here (${reason}). The user is shown why under Console → Places: “${explain(reason)}”`;

/** A charter takes tools away one by one, and so bars no family: the tools that it leaves may still use the workspace. */
export function whyBarred(resolution: Resolution, families: readonly Capability[]): string | undefined {
  const barred = resolution.effective_capabilities.excluded.find(
    ({ capability, permitted, reason }) =>
      !permitted && reason !== "not-in-job-charter" && families.includes(capability),
  );
  return barred && refusalOf(barred);
}

/** `known` are all of the user's tools, so that a call to one that was never declared is told the reason too. */
export const barOf =
  (resolution: Resolution, known: readonly Tool<never>[]): Bar =>
  (name, checked) => {
    const tool = checked?.tool ?? known.find((each) => each.name === name);
    const also = checked?.tool.alsoUses?.(checked.input) ?? [];
    return tool && whyBarred(resolution, [...familiesOf(tool), ...also]);
  };

export const toolNamesOf = (resolution: Resolution) =>
  new Set(allOf(resolution.effective_capabilities).flatMap(({ tools }) => tools));

/** By name. */
export const barredSkills = ({ effective_skills }: Resolution) =>
  new Map(effective_skills.excluded.flatMap((item) => (item.permitted ? [] : [[item.skill_name, item]])));
