import { findOwnConversation } from "@/db/stores/conversations";
import { AppError } from "@/engine/errors";
import { describeCounts } from "@/engine/import/describe-import";
import { SOURCE_LIMITS } from "@/engine/transcripts/views";
import { readImport } from "@/lib/import/imports";
import { fetchRequest, slug } from "@/lib/transcripts/schemas";
import { requireSource } from "@/lib/transcripts/sources";
import { defineTool } from "../context";
import { outsideRefusal } from "../outside-refusal";
import { formatBytes, oneLine } from "../wording";
import { deadlineOf, waitWhile } from "./wait";

const PROBLEMS_TOLD = 5;
const PRIVATE =
  "This conversation is private, and a fetched transcript would be remembered, so nothing was fetched. The user can fetch it on the console's Transcripts tab.";

export const fetchTranscriptUrl = defineTool({
  name: "fetch_transcript_url",
  description:
    "Fetch a chat transcript from a public https:// address and save it in a transcript source: a ChatGPT or Claude " +
    `export, JSON, JSON Lines or plain text of at most ${formatBytes(SOURCE_LIMITS.fetchedBytes)}. Not a web page.`,
  input: fetchRequest.extend({ sourceSlug: slug }),
  effect: "engine",
  background: true,
  summarize: ({ url }) => `Fetch the transcript ${oneLine(url.replace(/^https:\/\//, ""))}`,
  reach: ({ url }) => ({ url }),

  async run({ url, sourceSlug, filename }, context) {
    const { user, conversationId, signal } = context;
    const deadline = deadlineOf(context);
    const { fetchTranscript } = await import("@/lib/transcripts/fetch-transcript");
    const by = { actor: "agent" as const, conversationId };
    await requireSource(user, sourceSlug);
    if ((await findOwnConversation(user, conversationId))?.private) throw new AppError("conflict", PRIVATE);
    const started = await fetchTranscript(user, { url, slug: sourceSlug, filename }, { signal, by }).catch(
      (error) => outsideRefusal(error, signal),
    );
    if (!("id" in started)) return started;
    const view = await waitWhile(
      () => readImport(user, started.id),
      ({ status }) => status === "running",
      { deadline, signal },
    );
    const lines = [
      view.status === "running"
        ? "It has been fetched, and is still being imported. A scan will wait for it."
        : (view.error ?? `Saved as ${JSON.stringify(view.filename)}: ${describeCounts(view)}.`),
      ...view.problems.slice(0, PROBLEMS_TOLD).map(({ what, reason }) => `- ${what}: ${reason}`),
    ];
    const failed = view.status === "failed";
    return { text: lines.join("\n"), failed, untrusted: true, reveals: ["scan_transcript_source"] };
  },
});
