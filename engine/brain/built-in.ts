import { DUAL, PLAIN } from "./choice";
import { EVERY_SLOT, newStage, type Preset } from "./preset";

export const BUILT_IN_PRESETS: readonly Preset[] = [
  {
    id: PLAIN,
    name: "Quick Answer",
    description: "One model answers.",
    stages: [newStage(1, "answer", null)],
  },
  {
    id: DUAL,
    name: "a0 Dual",
    description: "Slots a and b answer at once, and slot a merges the two.",
    stages: [newStage(1, "draft", "a"), newStage(1, "draft", "b"), newStage(2, "answer", "a", "all")],
  },
  {
    id: "grok",
    name: "Grok Solo",
    description: "Slot b, which starts out as Grok, answers alone.",
    stages: [newStage(1, "answer", "b")],
  },
  {
    id: "hub",
    name: "Hub-First",
    description: "Every model that is ready answers at once, and your chat model merges them.",
    stages: [newStage(1, "draft", EVERY_SLOT), newStage(2, "answer", null, "all")],
  },
  {
    id: "research",
    name: "Deep Research",
    description: "Searches, reads, looks for what is still missing, and writes a report with sources.",
    stages: [
      newStage(1, "plan", null),
      newStage(2, "read", null, "previous"),
      newStage(3, "plan", null, "all"),
      newStage(4, "read", null, "previous"),
      newStage(5, "report", null, "all"),
    ],
  },
];

export const builtInPreset = (id: string) => BUILT_IN_PRESETS.find((preset) => preset.id === id);
