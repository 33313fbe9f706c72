import type { BuiltInTool } from "../context";
import { boostDimensionTool, boostPsiDimensionTool } from "./boost-tools";
import { completeGoalTool, listGoalsTool, setGoalTool } from "./goal-tools";
import { setAutonomyMode, setSelfModelMode } from "./mode-tools";
import { getOmegaState, getPsiState, getTriadState } from "./state-tools";

export const triadTools: readonly BuiltInTool[] = [
  setGoalTool,
  completeGoalTool,
  listGoalsTool,
  getOmegaState,
  boostDimensionTool,
  setAutonomyMode,
  getPsiState,
  boostPsiDimensionTool,
  setSelfModelMode,
  getTriadState,
];
