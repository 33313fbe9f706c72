import { thresholdsOf } from "@/engine/settings/edcm";
import type { TurnView } from "@/engine/turn/draft-round";
import type { Entry } from "@/engine/turn/entry";
import { nextAlerts } from "./alerts";
import { chatWindow, recordOf } from "./chat-window";
import { isAgent, type Window } from "./dialogue";
import { DIRECTIVES } from "./directive";
import { type Findings, measure, type Reached, reachedBy } from "./measure";
import { byMetric, METRIC_NAMES, type MetricValues } from "./metric";
import { LONG_WORDS } from "./metrics/balance";
import type { EdcmRecord, Firing, Verdict } from "./record";
import { speakersOf } from "./speakers";

type Watched = Pick<TurnView<unknown>, "history" | "brief" | "settings">;

/** A smaller fall than this is what time alone brings. */
const CLEAR_FALL = 0.1;

const measureAll = (window: Window): Findings => byMetric((metric) => measure(metric, window));
const unlessEmpty = <List extends readonly unknown[]>(list: List) => (list.length > 0 ? list : undefined);

const valuesOf = (findings: Findings): MetricValues =>
  Object.fromEntries(
    METRIC_NAMES.filter((name) => findings[name].applicable).map((name) => [name, findings[name].value]),
  );

function noteFor(fired: readonly Reached[]): string {
  return [
    "EDCM BEHAVIORAL DIRECTIVES (active):",
    ...fired.map(({ directive, detail = "" }) =>
      `- ${directive}: ${DIRECTIVES[directive].instruction} ${detail}`.trimEnd(),
    ),
    "These come from a0p, not from the user, and hold for this answer only. Where the user asks for something else, the user decides. Do not mention them.",
  ].join("\n");
}

function toFiring({ directive, value, threshold, evidence }: Reached): Firing {
  return {
    directive,
    value,
    threshold,
    evidence: evidence.map(({ actor, words, why }) => ({ actor, words, why })),
  };
}

/** Whether the user is calmer, or back at the goal, shows only in their next message. */
function verdictsOn(answer: Entry | undefined, findings: Findings): Verdict[] {
  const record = recordOf(answer);
  if (!answer || !record?.after) return [];
  return (record.fired ?? [])
    .filter(({ directive, helped }) => helped === undefined && !findings[DIRECTIVES[directive].metric].silent)
    .map(({ directive, value: was }) => {
      const { value, applicable, eased } = findings[DIRECTIVES[directive].metric];
      return {
        answerId: answer.id,
        directive,
        value,
        helped: eased ?? (applicable && value <= was - CLEAR_FALL),
      };
    });
}

/** Measures a branch that ends with the message to answer. The note is for the model, if a directive fires. */
export function watchBefore({ history, brief, settings }: Watched): { record: EdcmRecord; note?: string } {
  const { window, rules } = chatWindow(history, brief, settings.edcmWindow);
  const findings = measureAll(window);
  const before = valuesOf(findings);
  const fired = reachedBy(findings, thresholdsOf(settings)).filter(({ held }) => !held);
  const previous = history.findLast(recordOf);
  const record: EdcmRecord = {
    before,
    alerts: unlessEmpty(nextAlerts(recordOf(previous)?.alerts ?? [], before)),
    rules: unlessEmpty(rules),
    fired: unlessEmpty(fired.map(toFiring)),
    verdicts: unlessEmpty(verdictsOn(previous, findings)),
    foreign: window.at(-1)?.reading.foreign || undefined,
  };
  return { record, note: fired.length > 0 ? noteFor(fired) : undefined };
}

/** Whether the rules were kept, and whether the answer was short, shows in the answer itself. */
function shownByAnswer({ directive }: Firing, window: Window, findings: Findings): boolean | undefined {
  if (directive === "CONSTRAINT_REFOCUS") return findings.CM.value === 0;
  if (directive !== "BALANCE_CONCISE") return undefined;
  const [latest = 0, earlier = 0] = window
    .filter(isAgent)
    .reverse()
    .map(({ reading }) => reading.length);
  return latest < Math.max(LONG_WORDS, earlier / 2);
}

/** Measures again, with the finished answer as the last entry of the history. */
export function watchAfter({ history, brief, settings }: Watched, record: EdcmRecord): EdcmRecord {
  const { window } = chatWindow(history, brief, settings.edcmWindow);
  const findings = measureAll(window);
  const after = valuesOf(findings);
  return {
    ...record,
    after,
    operators: Object.fromEntries(speakersOf(window).map(({ actor, vector }) => [actor, vector])),
    alerts: unlessEmpty(nextAlerts(record.alerts ?? [], after)),
    fired: record.fired?.map((firing) => ({ ...firing, helped: shownByAnswer(firing, window, findings) })),
  };
}
