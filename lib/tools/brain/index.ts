import type { BuiltInTool } from "../context";
import { getBrainPresets, setBrainPreset, setDefaultBrain } from "./preset-tools";
import { getSynthesisConfig, setSynthesisWeights } from "./synthesis-tools";

export const brainTools: readonly BuiltInTool[] = [
  setBrainPreset,
  getBrainPresets,
  setDefaultBrain,
  setSynthesisWeights,
  getSynthesisConfig,
];
