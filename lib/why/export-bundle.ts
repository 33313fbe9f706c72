import { readHashAt } from "@/db/stores/audit";
import { type ChainLink, type ChainPosition, genesis } from "@/engine/audit/chain";
import { decision } from "@/engine/audit/decision";
import { linkWithoutSecrets, withoutContent } from "@/engine/audit/withhold-content";
import { AppError } from "@/engine/errors";
import type { Redactor } from "@/engine/text/redact";
import { buildTimeline } from "@/engine/why/build-timeline";
import {
  BUNDLE_FORMAT,
  BUNDLE_VERSION,
  type Bundle,
  bundleDigest,
  bundleStatement,
  formatBundle,
} from "@/engine/why/bundle";
import { checkTimeline } from "@/engine/why/check-timeline";
import type { Timeline } from "@/engine/why/timeline";
import { traceOf } from "@/engine/why/trace";
import { EXPORTED_ACTION, isEnd, linksOfTurn } from "@/engine/why/turn-events";
import { timelineWithoutSecrets } from "@/engine/why/without-secrets";
import { verifyChainAfter } from "@/lib/audit/audit-log";
import { download } from "@/lib/http/download";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import { sha256 } from "@/lib/secrets/digest";
import { readTurn } from "./read-turn";
import type { AnswerRef } from "./schemas";

/** About 60 MB, which is held in memory to be signed and to be checked. */
const MOST_EVENTS = 100_000;

const unsound = (problem: string) =>
  new AppError("conflict", `a0p will not sign this turn, since its record is not intact. ${problem}`);

/** The events from `first` to `last`. They are vouched for only if the chain is sound from there to its signed head. */
async function readStretch(user: UserRuntime, first: number, last: number, conversationId: string) {
  if (last - first >= MOST_EVENTS) {
    const [most, spanned] = [MOST_EVENTS, last - first + 1].map((count) => count.toLocaleString("en"));
    throw new AppError("too_large", `A bundle holds at most ${most} events, and this turn spans ${spanned}.`);
  }
  const after: ChainPosition =
    first === 1 ? genesis(sha256) : { seq: first - 1, hash: (await readHashAt(user, first - 1)) ?? "" };
  const links: ChainLink[] = [];
  const { problem } = await verifyChainAfter(user, after, ({ event, hash, salt, content }) => {
    if (links.length > last - first) return;
    const link = { event, hash, salt, content };
    links.push(event?.thread_id === conversationId ? link : withoutContent(link));
  });
  if (problem) throw unsound(problem);
  return { after, links };
}

/** Takes out all content but the turn's own, and of that whatever holds a secret. */
function fitToShare(whole: Timeline, links: ChainLink[], redact: Redactor) {
  const timeline = timelineWithoutSecrets(whole, redact);
  const own = new Set(linksOfTurn(links, whole));
  const traceHolds = traceOf(whole.steps, 0, sha256) === traceOf(timeline.steps, 0, sha256);
  const isShared = (link: ChainLink) => own.has(link) && (traceHolds || !isEnd(link));
  return {
    timeline,
    links: links.map((link) => (isShared(link) ? linkWithoutSecrets(link, redact) : withoutContent(link))),
  };
}

async function exportBundle(user: UserRuntime, ref: AnswerRef): Promise<Bundle> {
  const { keys } = user.runtime;
  // In a change, so that a waiting turn cannot move on between the reads.
  const turn = await user.change((change) => readTurn(change, ref));
  const whole = buildTimeline(turn);
  if (whole.status === "running")
    throw new AppError("conflict", "This answer is still being written. Export it once it has ended.");
  const [first, last] = [turn.links[0], turn.links.at(-1)];
  if (!first || !last) {
    const why = "This answer was imported or sent in as earlier history, or its events were removed";
    throw new AppError("conflict", `${why}: the audit chain holds nothing of it.`);
  }

  const stretch = await readStretch(user, first.event.seq, last.event.seq, ref.id);
  const claims = checkTimeline(whole, linksOfTurn(stretch.links, whole), sha256);
  const untrue = claims.find(({ holds }) => holds === false);
  if (untrue) throw unsound(`The stored answer and the audit chain differ on ${untrue.what}.`);

  const { redact } = await resolveSlots(user.runtime, user);
  const unsigned = {
    format: BUNDLE_FORMAT,
    version: BUNDLE_VERSION,
    userId: user.userId,
    exportedAt: new Date().toISOString(),
    ...fitToShare(whole, stretch.links, redact),
    key: { id: keys.keyId, publicKey: keys.publicKey },
    after: stretch.after,
  } as const;
  const digest = bundleDigest(unsigned, sha256);
  await user.change((change) =>
    change.audit(
      decision(EXPORTED_ACTION, { conversationId: ref.id, refs: [ref.answerId], facts: { digest } }),
    ),
  );
  return { ...unsigned, signature: keys.sign(bundleStatement(digest)) };
}

export async function downloadBundle(user: UserRuntime, ref: AnswerRef): Promise<Response> {
  const bundle = await exportBundle(user, ref);
  const name = `a0p-turn-${bundle.timeline.startedAt.slice(0, 19).replaceAll(":", "")}.json`;
  return download(name, "application/json", formatBundle(bundle));
}
