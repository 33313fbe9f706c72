import type { BuiltInTool } from "../context";
import { proposeSkillTool, proposeTraitTool } from "./propose-tools";
import { copySkillFiles, searchSkills, useSkill } from "./use-tools";

export const skillTools: readonly BuiltInTool[] = [
  searchSkills,
  useSkill,
  copySkillFiles,
  proposeSkillTool,
  proposeTraitTool,
];
