import { slider, toggle } from "./kinds";

const page = "synthesis";

export const SYNTHESIS_SETTINGS = {
  synthesis: toggle({
    page,
    label: "Synthesis",
    help: "Lets a brain preset put several models, or several steps, to work on one answer.",
    default: true,
  }),
  synthesisSeconds: slider({
    page,
    label: "Seconds for a stage",
    help: "A stage that takes longer is left out, and the answer says so. A stage can have a timeout of its own.",
    min: 5,
    max: 300,
    step: 1,
    default: 60,
  }),
};
