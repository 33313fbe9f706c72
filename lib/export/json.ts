import type { ExportedConversation, ExportedMessage } from "./read-conversations";

/** A message a line. */
async function* listOf(key: string, messages: AsyncIterable<ExportedMessage>): AsyncGenerator<string> {
  let separator = "";
  yield `,"${key}":[`;
  for await (const message of messages) {
    yield `${separator}\n${JSON.stringify(message)}`;
    separator = ",";
  }
  yield "\n]";
}

/** a0p's plain format. `messages` is the active branch, so a reader that knows no more still gets a conversation. */
export async function* asJson(
  conversations: Iterable<ExportedConversation> | AsyncIterable<ExportedConversation>,
): AsyncGenerator<string> {
  let separator = "";
  yield "[";
  for await (const { heading, messages, branches } of conversations) {
    yield `${separator}\n${JSON.stringify(heading).slice(0, -1)}`;
    yield* listOf("messages", messages);
    if (branches) yield* listOf("branches", branches);
    yield "}";
    separator = ",";
  }
  yield "\n]\n";
}
