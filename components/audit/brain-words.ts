import { type Facts, who } from "./facts";

export const BRAIN_WORDS = {
  "preset.chosen": "The agent switched a conversation to another brain preset",
  "preset.deleted": "You deleted a brain preset",
  "preset.followed": "An answer followed a brain preset",
  "preset.made_default": (facts: Facts) => `${who(facts)} changed the default brain preset`,
  "preset.reset": "You reset a brain preset",
  "preset.saved": (facts: Facts) => `${who(facts)} saved a brain preset`,
  "registry.removed": "You took a provider out of the model registry",
  "registry.saved": (facts: Facts) => `${who(facts)} put a provider in the model registry`,
  "stage.ended": ({ role, slot, outcome, timedOut }: Facts) => {
    const ending = timedOut
      ? "timed out"
      : outcome === "failed"
        ? "failed"
        : outcome === "stopped"
          ? "was stopped"
          : "finished";
    return `The ${role} stage on slot ${slot} ${ending}`;
  },
};

export const BRAIN_NOTICES = {
  citations_removed: "Citations of pages that were not read were removed",
  no_sources: "The research found no page that could be read",
  preset_unused: "A brain preset could not be used, so one model answered",
  research_fallback: "a0p chose the searches or the pages in a model's place",
  stage_failed: "A stage failed, and the answer went on without it",
  stage_left_out: "A brain preset lacked one of its models",
};
