import { withoutThinking } from "@/engine/text/without-thinking";

export const REVIEW_REQUEST =
  "[a0p: the user has not seen your last message yet. Check it once against what they asked and what the tools " +
  "returned: look for wrong facts or sums, claims of work that was not done, and parts of the request left out. " +
  "If it is sound, reply with only <ok/>. Otherwise reply with the whole corrected message between <revised> and " +
  "</revised>, written to the user, with no mention of this check.]";

/**
 * The words to send after a check, or undefined if the reply is neither form. Tags are asked for because a
 * remark such as "Looks right" must never take an answer's place.
 */
export function readReview(reply: string, draft: string): string | undefined {
  const text = withoutThinking(reply);
  const [from, to] = [text.indexOf("<revised>"), text.lastIndexOf("</revised>")];
  if (from < 0) return /<ok ?\/?>|^ok\.?$/i.test(text) ? draft : undefined;
  const revised = to > from ? text.slice(from + "<revised>".length, to).trim() : "";
  return revised === draft.trim() ? draft : revised || undefined;
}
