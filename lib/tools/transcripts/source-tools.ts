import { z } from "zod";
import { findOwnConversation } from "@/db/stores/conversations";
import { LIMITS } from "@/engine/limits";
import { describeSource } from "@/engine/transcripts/describe-report";
import { readOutside } from "@/engine/turn/outside-content";
import { listSources } from "@/lib/transcripts/reports";
import { newSource } from "@/lib/transcripts/schemas";
import { createSource } from "@/lib/transcripts/sources";
import { defineTool } from "../context";
import { oneLine } from "../wording";

export const listTranscriptSources = defineTool({
  name: "list_transcript_sources",
  description:
    "List the transcript sources, which are named sets of imported chat files, with their file counts, last scan " +
    'time and EDCM report summary. The source "all" holds everything that the user has imported.',
  input: z.object({}),
  effect: "read",
  outputChars: LIMITS.pageOutputChars,
  summarize: () => "List the transcript sources",

  async run(_input, { user }) {
    const sources = await listSources(user);
    return {
      text: sources.map(describeSource).join("\n"),
      untrusted: sources.some(({ untrusted }) => untrusted),
      reveals: ["scan_transcript_source", "get_transcript_report"],
    };
  },
});

export const createTranscriptSource = defineTool({
  name: "create_transcript_source",
  description:
    "Create a named transcript source, to gather chat files in for an EDCM scan. Returns its slug.",
  input: newSource,
  effect: "engine",
  summarize: ({ displayName }) => `Create the transcript source ${oneLine(displayName)}`,

  async run({ displayName }, { user, conversationId, answerSoFar }) {
    const marked = readOutside(answerSoFar()) || (await findOwnConversation(user, conversationId))?.marked;
    const { slug } = await createSource(user, displayName, { actor: "agent", conversationId }, marked);
    return {
      text: `Created, with the slug ${JSON.stringify(slug)}. It has no files yet: fetch one, or the user can add them on the console's Transcripts tab.`,
      reveals: ["fetch_transcript_url"],
    };
  },
});
