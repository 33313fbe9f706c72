import type { Change } from "@/db/scope";
import { markSeen, readSeen } from "@/db/stores/discoveries";
import { readEngineState } from "@/db/stores/engine-state";
import { readStanding } from "@/db/stores/standing";
import { toMicros } from "@/engine/budget/budget";
import { bestOf, type Finding, type Scored } from "@/engine/heartbeat/finding";
import type { Chosen } from "@/engine/heartbeat/sift";
import { isBarred, toolsBarred } from "@/engine/members/barred";
import { cleanText } from "@/engine/text/clean-text";
import { clipLine } from "@/engine/text/clip";
import { counted } from "@/engine/text/counted";
import type { Redactor } from "@/engine/text/redact";
import { keepDrafts } from "@/lib/discoveries/keep-drafts";
import type { Run, Step } from "@/lib/jobs/job";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import { sha256 } from "@/lib/secrets/digest";
import { SOURCES } from "./sources";
import type { ResearchOrder } from "./start-task";

export interface Search {
  /** Of all that the source gave. */
  digests: string[];
  fresh: number;
  /** The best of what is new. */
  best: Scored[];
  goals: string[];
  notices: string[];
}

function tidied({ title, text, facts, ...finding }: Finding, redact: Redactor): Finding | [] {
  const url = URL.parse(finding.url);
  if (!url || !/^https?:$/.test(url.protocol) || url.href.length > 2000) return [];
  const line = (words: string, length: number) => clipLine(redact(cleanText(words)), length);
  const key = sha256(finding.key);
  return {
    ...finding,
    key,
    url: url.href,
    title: line(title, 100) || url.host,
    text: line(text, 400),
    facts: facts && line(facts, 100),
  };
}

/** Only the topic leaves the machine. The user's goals weigh what comes back. */
export async function search(
  { id, user }: Run,
  step: Step,
  { type, topic, now, since }: ResearchOrder,
): Promise<Search> {
  const { runtime } = user;
  const [{ settings, terms }, { redact }, stored] = await Promise.all([
    readStanding(user),
    resolveSlots(runtime, user),
    readEngineState(user, ["goals"]),
  ]);
  if (isBarred(terms, "web")) throw toolsBarred("web");
  await step.change((change) =>
    change.audit({
      type: "decision",
      action: "research.searched",
      actor: "agent",
      refs: [id],
      facts: { type },
      content: { topic },
    }),
  );
  const { findings, notices = [] } = await SOURCES[type]({
    ...{ topic, now, since, signal: step.signal, pay: step.pay },
    ...{ env: runtime.config.env, network: runtime.network, searchMicros: toMicros(settings.searchUsd) },
  });
  const found = new Map(
    findings.flatMap((finding) => tidied(finding, redact)).map((each) => [each.key, each]),
  );
  const digests = [...found.keys()];
  const seen = await readSeen(user, digests);
  const fresh = [...found.values()].filter(({ key }) => !seen.has(key));
  const goals = settings.omega ? (stored.goals ?? []).map(({ description }) => description) : [];
  const best = bestOf(fresh, topic, goals);
  const told = notices.map((notice) => redact(cleanText(notice)));
  return { digests, fresh: fresh.length, best, goals: best.length > 0 ? goals : [], notices: told };
}

/** Remembers all that was seen, and keeps what was chosen as drafts. It says what came of the run. */
export async function keepFindings(
  change: Change,
  order: ResearchOrder,
  { digests, fresh, notices }: Search,
  chosen: Chosen[],
) {
  const { type: source, topic, now } = order;
  // Another task may have met the same thing meanwhile.
  const [seen, { settings }] = await Promise.all([readSeen(change, digests), readStanding(change)]);
  const drafts = chosen
    .filter(({ key }) => !seen.has(key))
    .map(({ title, url, relevance, text, facts, reason }) => ({
      ...{ source, topic, title, url, relevance, aboutId: null },
      summary: [reason, text !== title && text, facts].filter(Boolean).join("\n"),
    }));
  markSeen(change, digests);
  await keepDrafts(change, settings, drafts, now);
  for (const content of notices)
    change.audit({
      type: "alert",
      action: "hmmm",
      actor: "system",
      facts: { code: "research_weaker" },
      content,
    });
  return [
    `“${topic}”: ${digests.length} found, ${fresh} new, ${counted(drafts.length, "draft")}.`,
    ...notices,
  ].join(" ");
}
