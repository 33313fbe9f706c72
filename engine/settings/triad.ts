import { toggle } from "./kinds";

export const TRIAD_SETTINGS = {
  tensors: toggle({
    page: "tensors",
    label: "Working tensors (PTCA and PCNA)",
    help: "Each request passes through them, on a route that the bandit chooses.",
    default: true,
  }),
  psi: toggle({
    page: "psi",
    label: "Self-model (Ψ)",
    help: "Follows how the agent's safety checks go. Its mode makes the agent more careful or more open.",
    default: true,
  }),
  omega: toggle({
    page: "omega",
    label: "Goals and autonomy (Ω)",
    help: "Keeps your open goals before the agent in every conversation.",
    default: true,
  }),
  subcore: toggle({
    page: "subcore",
    label: "Rhythm watch (SubCore S17)",
    help: "Tells you of a sudden burst of spending, errors or refusals, and makes background work ask first.",
    default: true,
  }),
};
