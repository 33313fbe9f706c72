import { toggle } from "./kinds";

const page = "edcmDirectives";

export const EDCM_SETTINGS = {
  edcmDirectives: toggle({
    page,
    label: "Correct course (EDCM directives)",
    help: "When a conversation goes wrong, the model is told how to put it right, for that one answer.",
    default: true,
  }),
};
