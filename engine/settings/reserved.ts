import { slider, toggle } from "./kinds";

/** For the parts of the engine that a0p does not have. They are checked and stored, and their controls are locked. */
export const RESERVED_SETTINGS = {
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
  heartbeat: toggle({
    page: "heartbeat",
    label: "Heartbeat",
    help: "Runs background tasks on a schedule.",
    default: true,
  }),
  heartbeatSeconds: slider({
    page: "heartbeat",
    label: "Seconds between ticks",
    help: "How often the scheduler looks for a task that is due.",
    min: 5,
    max: 600,
    step: 1,
    default: 30,
  }),
  synthesis: toggle({
    page: "synthesis",
    label: "Synthesis",
    help: "Lets several models work on one answer.",
    default: true,
  }),
  customTools: toggle({
    page: "customTools",
    label: "Custom tools",
    help: "Lets the agent call tools that you define.",
    default: true,
  }),
};
