import { nameList, slider, toggle } from "./kinds";

const page = "bandit";

export const BANDIT_SETTINGS = {
  bandit: toggle({
    page,
    label: "Learn which choices work (bandit)",
    help: "Picks the model when you choose Auto, and puts the tools that have worked first in a search.",
    default: true,
  }),
  banditExploration: slider({
    page,
    label: "Curiosity (C)",
    help: "Higher tries the less used choices more often. 0 keeps to the best so far.",
    min: 0,
    max: 5,
    step: 0.01,
    default: Math.SQRT2,
  }),
  banditDecay: slider({
    page,
    label: "Memory of past rewards (λ)",
    help: "Higher learns more slowly and more steadily. 0 goes by the last reward alone.",
    min: 0,
    max: 1,
    step: 0.01,
    default: 0.95,
  }),
  banditEpsilon: slider({
    page,
    label: "Chance of trying a new choice (ε)",
    help: "How often a choice that is still new is drawn at random.",
    min: 0,
    max: 1,
    step: 0.01,
    default: 0.3,
  }),
  banditColdStart: slider({
    page,
    label: "Tries for which a choice is new",
    help: "After this many, it is picked only on its score.",
    min: 1,
    max: 50,
    step: 1,
    default: 5,
  }),
  modelArmsOff: nameList({
    page,
    label: "Models that Auto skips",
    help: "You can still pick them yourself.",
    of: "slots",
    most: 100,
  }),
  toolArmsOff: nameList({
    page,
    label: "Tools that a search does not offer",
    help: "The agent can still call one that it knows by name.",
    of: "searchedTools",
    most: 200,
  }),
  ptcaArmsOff: nameList({
    page,
    label: "PTCA routes that are skipped",
    help: "With all of them off, a request takes the standard route.",
    of: "ptcaRoutes",
    most: 4,
  }),
  pcnaArmsOff: nameList({
    page,
    label: "PCNA routes that are skipped",
    help: "With all of them off, a request takes the route with eight distances.",
    of: "pcnaRoutes",
    most: 4,
  }),
};
