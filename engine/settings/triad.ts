import { choice, toggle } from "./kinds";

export const TRIAD_SETTINGS = {
  tensors: toggle({
    page: "tensors",
    label: "Working tensors (PTCA and PCNA)",
    help: "Each request passes through them, on a route that the bandit chooses. They set the memory seeds' shares in a prompt.",
    default: true,
  }),
  psi: toggle({
    page: "psi",
    label: "Self-model (Ψ)",
    help: "Follows how the agent's safety checks go. Its mode makes the agent more careful or more open.",
    default: true,
  }),
  psiMode: choice({
    page: "psi",
    label: "Self-model mode",
    help: "Reflective checks each answer once, transparent states sources and doubts, and guarded asks before every change.",
    options: {
      operational: "Operational",
      reflective: "Reflective",
      transparent: "Transparent",
      guarded: "Guarded",
    },
    default: "operational",
  }),
  omega: toggle({
    page: "omega",
    label: "Goals and autonomy (Ω)",
    help: "Keeps your open goals before the agent in every conversation.",
    default: true,
  }),
  omegaMode: choice({
    page: "omega",
    label: "Autonomy mode",
    help: "Passive leaves goals out and asks before sub-agents, economy halves the sub-agents, and research looks things up first.",
    options: { active: "Active", passive: "Passive", economy: "Economy", research: "Research" },
    default: "active",
  }),
  subcore: toggle({
    page: "subcore",
    label: "Rhythm watch (SubCore S17)",
    help: "Tells you of a sudden burst of spending, errors or refusals, and makes background work ask first.",
    default: true,
  }),
};
