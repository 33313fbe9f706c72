import { type ChainPorts, canonicalJson } from "@/engine/audit/chain";
import { rounded } from "@/engine/numbers";
import { replayAlerts } from "./alerts";
import { compareSpeakers } from "./compare-speakers";
import { givenConstraints } from "./constraints/standing-rules";
import { DIRECTIVE_NAMES, DIRECTIVES, type DirectiveName } from "./directive";
import { type Conversation, evaluateRead, readConversation } from "./evaluate";
import { measure } from "./measure";
import { ALERT_LEVELS, byMetric, METRIC_NAMES, METRICS, type MetricName, type Metrics } from "./metric";
import { speakersOf } from "./speakers";
import { namesRole } from "./transcript";

export interface ReportRequest extends Conversation {
  threadId?: string;
  /** `strip_secrets` is the caller's to carry out, as only it knows the secrets. */
  hygiene: { strip_secrets: boolean; redact_keys: boolean };
}

const BUILD = "v1.0.2-S9";
const KEY_LIKE =
  /\b(?:sk|pk|xai|gh[pousr]|xox[abp])[-_][\w-]{8,}|\b(?:AKIA|AIza)[\w-]{8,}|\b(?=[\w-]{0,60}\d)[\w-]{32,}/g;

const maskKeys = (text: string) => text.replace(KEY_LIKE, "[key removed]");

const withoutKeys = (metrics: Metrics): Metrics =>
  byMetric((name) => ({
    ...metrics[name],
    evidence: metrics[name].evidence.map((each) => ({
      ...each,
      words: maskKeys(each.words),
      why: maskKeys(each.why),
    })),
  }));

/** One for each directive that fires, or whose alert is still raised for good reason. The highest value comes first. */
function recommend(metrics: Metrics, raised: readonly MetricName[], due: readonly DirectiveName[]) {
  const value = (directive: DirectiveName) => metrics[DIRECTIVES[directive].metric].value;
  return due
    .toSorted((a, b) => value(b) - value(a))
    .map((directive, at) => {
      const { metric, name } = DIRECTIVES[directive];
      return {
        id: `rec_${directive.toLowerCase()}`,
        rank: at + 1,
        title: name,
        type: "dialogue" as const,
        // It changes words only, and nothing outside.
        requires_S4: false,
        why: [`metric:${metric}`, ...(raised.includes(metric) ? [`alert:${METRICS[metric].alert}`] : [])],
      };
    });
}

/** The EDCMBONE report as of the last turn. All but its time stamp follows from the request, and so does its hash. */
export function buildReport(
  request: ReportRequest,
  { sha256, timestamp }: Pick<ChainPorts, "sha256" | "timestamp">,
) {
  const read = readConversation(request);
  const { metrics: found, directives, held } = evaluateRead(read);
  const metrics = request.hygiene.redact_keys ? withoutKeys(found) : found;
  const raised = replayAlerts(read);
  const alerts = raised.map((metric) => METRICS[metric].alert);
  const latest = read.said.slice(-read.window);
  const stillMatters = (metric: MetricName) =>
    raised.includes(metric) && !measure(metric, latest, read.goal).held;
  const due = DIRECTIVE_NAMES.filter(
    (name) => directives.includes(name) || stillMatters(DIRECTIVES[name].metric),
  );

  const speakers = speakersOf(latest);
  const comparison = compareSpeakers(speakers);
  const foreign = latest.filter(({ reading }) => reading.foreign).map(({ turn }) => turn);
  const window = { type: "turns" as const, W: read.window };
  const named = latest.filter(({ actor }) => namesRole(actor)).length;

  const body = {
    thread_id: request.threadId ?? `thr_${sha256(JSON.stringify(request.turns[0] ?? null)).slice(0, 24)}`,
    used_context: {
      window,
      retrieval: { mode: "none" as const, sources: [], top_k: 0 },
      hygiene: request.hygiene,
      turns: latest.length,
    },
    metrics,
    alerts,
    alert_levels: ALERT_LEVELS,
    recommendations: recommend(metrics, raised, due),
    held_directives: held,
    unchecked_constraints: (request.constraints ?? []).filter((text) => givenConstraints(text).length === 0),
    language: { english: foreign.length === 0, language_free_turns: foreign },
    operators: {
      actors: speakers,
      between: comparison?.between ?? null,
      delta: comparison && rounded(comparison.delta),
      decision: comparison?.decision ?? null,
      contested: comparison?.contested ?? null,
      align_risk: comparison?.alignRisk ?? false,
    },
    sentinel_context: {
      S5_context: { window, retrieval_mode: "none" as const },
      S6_identity: {
        actor_map_version: "v1",
        confidence: rounded(latest.length > 0 ? named / latest.length : 1),
      },
      S7_memory: { store_allowed: false, retention: "session" },
      S8_risk: {
        // TBF is high in most healthy chats with an assistant.
        score: Math.max(...METRIC_NAMES.map((name) => (name === "TBF" ? 0 : metrics[name].value))),
        flags: alerts,
      },
      S9_audit: { evidence_events: [], retrieval_log: [] },
    },
  };
  const hash = sha256(canonicalJson(body));
  const provenance = { ts: timestamp(), model: "a0p-edcm-lexical", build: BUILD, hash: `sha256:${hash}` };
  return { edcmbone: { ...body, snapshot_id: `snap_${hash.slice(0, 24)}`, provenance }, directives };
}

export type Report = ReturnType<typeof buildReport>;
