import { longText, toggle } from "./kinds";

export const TRAIT_SETTINGS = {
  persona: longText({
    page: "traits",
    label: "Persona",
    help: "Who the agent is and how it sounds, such as “A patient tutor with a dry wit”. Only you can change it.",
    maxChars: 2000,
  }),
  traits: toggle({
    page: "traits",
    label: "Use traits",
    help: "Tells the agent your approved traits in every conversation.",
    default: true,
  }),
  traitProposals: toggle({
    page: "traits",
    label: "Let the agent propose traits",
    help: "It must quote your own words, and the trait waits for your approval.",
    default: true,
  }),
};
