import { LIMITS } from "@/engine/limits";
import type { ToolResult } from "@/engine/tools/tool";
import { describeReport, describeScan } from "@/engine/transcripts/describe-report";
import type { PassageView } from "@/engine/transcripts/views";
import { readSource } from "@/lib/transcripts/reports";
import { slugParams } from "@/lib/transcripts/schemas";
import { startScan } from "@/lib/transcripts/start-scan";
import { defineTool } from "../context";
import { oneLine } from "../wording";
import { deadlineOf, waitWhile } from "./wait";

const GET_REPORT = "get_transcript_report";

const linkTo = ({ conversationId, messageId }: PassageView) =>
  `/c/${conversationId}?m=${encodeURIComponent(messageId)}`;

function tell({ source, report }: Awaited<ReturnType<typeof readSource>>): ToolResult {
  const standing = source.scan && source.scan.status !== "done" ? describeScan(source.scan) : "";
  if (!report)
    return { text: standing || "This source has not been scanned yet.", reveals: ["scan_transcript_source"] };
  const { text, untrusted } = describeReport(report, linkTo);
  return { text: standing ? `${standing} This is the report before it.\n${text}` : text, untrusted };
}

export const scanTranscriptSource = defineTool({
  name: "scan_transcript_source",
  description:
    "Scan all imported conversations of a transcript source with the EDCM metrics. Returns each metric's average and " +
    'peak, the directives fired and the top flagged snippets. The slug "all" scans everything that the user has imported.',
  input: slugParams,
  effect: "engine",
  background: true,
  outputChars: LIMITS.pageOutputChars,
  summarize: ({ slug }) => `Scan the transcripts in ${oneLine(slug)}`,

  async run({ slug }, context) {
    const { user, conversationId, signal } = context;
    const deadline = deadlineOf(context);
    await startScan(user, slug, { actor: "agent", conversationId });
    const found = await waitWhile(
      () => readSource(user, slug),
      ({ source }) => source.scan?.status === "running",
      { deadline, signal },
    );
    const { scan } = found.source;
    if (!scan || scan.status === "done") return tell(found);
    if (scan.status === "failed") return { text: describeScan(scan), failed: true };
    return {
      text: `${describeScan(scan)} It goes on in the background. ${GET_REPORT} and the console's Transcripts tab will have the report.`,
      reveals: [GET_REPORT],
    };
  },
});

export const getTranscriptReport = defineTool({
  name: GET_REPORT,
  description: "Read the latest EDCM scan report of a transcript source, without scanning it again.",
  input: slugParams,
  effect: "read",
  outputChars: LIMITS.pageOutputChars,
  summarize: ({ slug }) => `Read the transcript report on ${oneLine(slug)}`,
  run: async ({ slug }, { user }) => tell(await readSource(user, slug)),
});
