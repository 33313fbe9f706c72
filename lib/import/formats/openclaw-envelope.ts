/** `Sender (untrusted metadata):` and its like, each before a block of JSON. */
const CONTEXT_BLOCK = /^([^\n(]{1,60})\(untrusted[^\n)]{0,60}\):\n```json\n[\s\S]*?\n```\s*/;
const ABOUT_THE_SENDER = /^(?:Conversation info|Sender) $/;
const STAMP = /^(?:\[(?:message_id: |[A-Z][a-z]{2} \d{4}-\d\d-\d\d \d\d:\d\d)[^\]\n]{0,80}\]\s*)+/;
const INSERTED = /^(?:Read HEARTBEAT\.md if it exists|A new session was started via \/new or \/reset)/;
const REPLY_TAG = /^\[\[ ?reply_to(?:_current|:[^\]\n]{1,80}) ?\]\]\s*/;
const SILENCE = /^\s*(?:NO_REPLY|HEARTBEAT_OK)\s*$/;

/** What the user wrote, without what OpenClaw put before it. `quotesOthers` if that held other people's messages. */
export function openEnvelope(text: string): { words: string; quotesOthers: boolean } {
  let [rest, quotesOthers] = [text.replace(STAMP, ""), false];
  for (let block = CONTEXT_BLOCK.exec(rest); block; block = CONTEXT_BLOCK.exec(rest)) {
    quotesOthers ||= !ABOUT_THE_SENDER.test(block[1] ?? "");
    rest = rest.slice(block[0].length);
  }
  rest = rest.replace(STAMP, "");
  return { words: INSERTED.test(rest) ? "" : rest, quotesOthers };
}

/** An answer as it was delivered, which for a marker of silence is not at all. */
export const asDelivered = (text: string) => (SILENCE.test(text) ? "" : text.replace(REPLY_TAG, ""));
