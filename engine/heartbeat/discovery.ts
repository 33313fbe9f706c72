import type { AnswerPart } from "@/engine/turn/entry";
import type { TaskType } from "./task";

export interface Discovery {
  id: string;
  source: TaskType;
  title: string;
  /** Plain text. */
  summary: string;
  /** Null for one about a conversation of the user's own. */
  url: string | null;
  topic: string | null;
  relevance: number;
  /** The conversation that it is about. */
  aboutId: string | null;
  /** The conversation that it was opened as. */
  conversationId: string | null;
  createdAt: string;
}

/** Outside words must not become a link, a picture or a heading. */
const asText = (words: string) =>
  words.replace(/[!-/:-@[-`{-~]/g, (mark) => (/[,'"?;%]/.test(mark) ? mark : `\\${mark}`));

/** The agent's first words in a conversation that a draft opens. No model writes them. */
export function openingOf({ title, summary, url, topic }: Discovery): AnswerPart[] {
  const paragraphs = summary.split("\n").filter(Boolean).map(asText);
  const text = url
    ? [
        `While looking into ${asText(topic ?? "")}, I found **${asText(title.trim())}**.`,
        ...paragraphs,
        `<${url}>`,
        "Shall I read it and tell you more?",
      ]
    : [
        `**${asText(title.trim())}**`,
        ...paragraphs,
        "What did you want from that conversation? We can start afresh here.",
      ];
  return [
    { type: "imported", from: "heartbeat", untrusted: url !== null || undefined },
    { type: "text", text: text.join("\n\n") },
    ...(url ? [{ type: "source" as const, url, title }] : []),
  ];
}
