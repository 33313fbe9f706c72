import { appendFirings, appendSnapshots, settleFiring } from "@/db/stores/edcm";
import { DIRECTIVES } from "@/engine/edcm/directive";
import { outcomeOf, type PastFiring, type Snapshot } from "@/engine/edcm/history";
import { METRIC_NAMES, METRICS, metricLabel } from "@/engine/edcm/metric";
import type { EdcmRecord } from "@/engine/edcm/record";
import { guidanceOf } from "@/engine/guidance/guidance";
import type { LogDraft } from "@/engine/logs/log-entry";
import type { FinishedTurn } from "@/engine/turn/finished-turn";
import type { Digester } from "@/lib/digest/digester";

const placeOf = ({ id, conversationId, endedAt }: FinishedTurn) => ({
  conversationId,
  answerId: id,
  at: new Date(endedAt).toISOString(),
});

function toSnapshot(
  turn: FinishedTurn,
  { before, after, alerts = [], operators = {}, foreign }: EdcmRecord,
): Snapshot {
  return { ...placeOf(turn), before, after: after ?? null, alerts, operators, foreign: foreign ?? false };
}

function toFirings(turn: FinishedTurn, { fired = [], after }: EdcmRecord): PastFiring[] {
  return fired.map(({ helped, ...firing }) => ({
    ...placeOf(turn),
    ...firing,
    after: after?.[DIRECTIVES[firing.directive].metric] ?? null,
    next: null,
    outcome: helped === undefined ? (after ? "pending" : "unanswered") : outcomeOf(helped),
  }));
}

/** Figures only: the words stay with the conversation. */
function toLogs({ before, after, alerts = [], fired = [], verdicts = [] }: EdcmRecord): LogDraft[] {
  const entry = (event: string, summary: string, data: LogDraft["data"]): LogDraft => ({
    stream: "edcm",
    subsystem: "edcm",
    event,
    summary,
    data,
  });
  const values = after ?? before;
  const figures = METRIC_NAMES.flatMap((name) =>
    values[name] === undefined ? [] : `${name} ${values[name].toFixed(2)}`,
  );
  return [
    ...verdicts.map((verdict) =>
      entry(
        "outcome",
        `“${DIRECTIVES[verdict.directive].name}” ${verdict.helped ? "helped" : "did not help"}`,
        { ...verdict },
      ),
    ),
    ...fired.map(({ directive, value, threshold, helped }) => {
      const { name, metric } = DIRECTIVES[directive];
      return entry("directive", `“${name}” fired: ${metricLabel(metric)} was ${value.toFixed(2)}`, {
        directive,
        value,
        threshold,
        helped,
      });
    }),
    entry("evaluate", `Measured ${figures.join(", ") || "nothing"}`, {
      before,
      after,
      alerts: alerts.map((name) => METRICS[name].alert),
    }),
  ];
}

/** Copies what each answer measured into the history and the log. */
export const digestEdcm: Digester = ({ change, turns, log }) => {
  const measured = turns.flatMap((turn) => {
    const record = guidanceOf(turn.parts)?.edcm;
    return record ? { turn, record } : [];
  });
  appendSnapshots(
    change,
    measured.map(({ turn, record }) => toSnapshot(turn, record)),
  );
  appendFirings(
    change,
    measured.flatMap(({ turn, record }) => toFirings(turn, record)),
  );
  for (const { turn, record } of measured) {
    for (const verdict of record.verdicts ?? []) settleFiring(change, verdict);
    for (const draft of toLogs(record)) log(turn, draft);
  }
};
