import { slider, toggle } from "./kinds";

export const SEED_SETTINGS = {
  memoryInjection: toggle({
    page: "memoryInjection",
    label: "Memory seeds",
    help: "Brings what the agent remembers into its answers.",
    default: true,
  }),
  memoryLearningRate: slider({
    page: "memoryInjection",
    label: "Learning rate (α)",
    help: "How far one request moves a seed that is not pinned.",
    min: 0,
    max: 1,
    step: 0.01,
    default: 0.1,
  }),
  memoryEnergyCeiling: slider({
    page: "memoryInjection",
    label: "Energy ceiling (S8)",
    help: "A seed with more energy than this is left out.",
    min: 1,
    max: 200,
    step: 0.5,
    default: 50,
  }),
  memoryCoherenceFloor: slider({
    page: "memoryInjection",
    label: "Coherence floor (S9)",
    help: "A seed that is less like another than this is left out.",
    min: -1,
    max: 1,
    step: 0.01,
    default: -0.5,
  }),
  memoryDriftInterval: slider({
    page: "memoryInjection",
    label: "Requests between drift checks",
    help: "How often each seed is compared with what it first said.",
    min: 10,
    max: 500,
    step: 1,
    default: 50,
  }),
};
