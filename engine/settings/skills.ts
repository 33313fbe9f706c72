import { toggle, wholeNumber } from "./kinds";

export const SKILL_SETTINGS = {
  skills: toggle({
    page: "skills",
    label: "Use skills",
    help: "Brings approved skills into the turns that they fit, and lets the agent search them.",
    default: true,
  }),
  skillProposals: toggle({
    page: "skills",
    label: "Let the agent propose skills",
    help: "After a task of several steps it may offer the method as a skill, which then waits for your approval.",
    default: true,
  }),
  skillTokens: wholeNumber({
    page: "skills",
    label: "Room for skills",
    help: "The most that skills may add to a prompt. It is also held to an eighth of the smallest model's window.",
    min: 500,
    max: 32_000,
    default: 8000,
    unit: "tokens",
  }),
};
