import { fenced as codeBlock } from "@/engine/text/fenced";

/** One round of the stand-in model: words, and perhaps tool calls after them. */
export interface Reply {
  text: string;
  calls?: { name: string; input: Record<string, unknown> }[];
}

export interface Script {
  title: string;
  matches: RegExp;
  /** One a round. Each sees the real results of the calls so far, the stand-in site's `host:port`, and the request. */
  rounds: ((results: string[], site: string, request: string) => Reply)[];
}

export const quoted = (text: string) => text.trim().replace(/^/gm, "> ");

export const fenced = (text: string, language = "text") => codeBlock(text.trimEnd(), language);
