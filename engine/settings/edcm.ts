import {
  DEFAULT_THRESHOLD,
  DIRECTIVE_NAMES,
  DIRECTIVES,
  type DirectiveName,
  type Thresholds,
  WINDOW,
} from "@/engine/edcm/directive";
import { METRICS, metricLabel } from "@/engine/edcm/metric";
import { slider, toggle } from "./kinds";

const page = "edcmDirectives";

type Switch = (typeof DIRECTIVES)[DirectiveName]["setting"];
type Threshold = `${Switch}Threshold`;

/** The names of a directive's two settings. */
export function settingsOf(directive: DirectiveName): [Switch, Threshold] {
  const { setting } = DIRECTIVES[directive];
  return [setting, `${setting}Threshold`];
}

const DIRECTIVE_SETTINGS = Object.fromEntries(
  DIRECTIVE_NAMES.flatMap((directive) => {
    const { name, metric, effect } = DIRECTIVES[directive];
    const [on, threshold] = settingsOf(directive);
    const range = { min: 0, max: 1, step: 0.01, default: DEFAULT_THRESHOLD };
    return [
      [on, toggle({ page, label: `${name} (${directive})`, help: effect, default: true })],
      [
        threshold,
        slider({ page, label: `Threshold: ${metricLabel(metric)}`, help: METRICS[metric].meaning, ...range }),
      ],
    ];
  }),
) as Record<Switch, ReturnType<typeof toggle>> & Record<Threshold, ReturnType<typeof slider>>;

export const EDCM_SETTINGS = {
  edcmDirectives: toggle({
    page,
    label: "Correct course (EDCM directives)",
    help: "When a conversation goes wrong, the model is told how to put it right, for that one answer.",
    default: true,
  }),
  edcmReadings: toggle({
    page,
    label: "Measure my conversations",
    help: "Off, nothing is measured or added to the history, and so no directive fires.",
    default: true,
  }),
  ...DIRECTIVE_SETTINGS,
  edcmWindow: slider({
    page,
    label: "Turns that are measured (W)",
    help: "A message and its answer are two turns. A goal that you state holds while it is among them.",
    step: 1,
    ...WINDOW,
  }),
};

type DirectiveSettings = Record<Switch | "edcmDirectives", boolean> & Record<Threshold, number>;

export function thresholdsOf(settings: DirectiveSettings): Thresholds {
  return Object.fromEntries(
    DIRECTIVE_NAMES.map((directive) => {
      const [on, threshold] = settingsOf(directive);
      return [directive, settings.edcmDirectives && settings[on] ? settings[threshold] : null];
    }),
  );
}
