import { blankSeed } from "@/engine/seeds/seed";

let made = 0;
export const typing = { newId: () => `id${made++}`, at: 0 };

const typedLine = (text, fields = {}) => ({ id: typing.newId(), text, at: 0, sources: [], ...fields });

export const learntLine = (text, conversationId = "earlier", fields = {}) =>
  typedLine(text, {
    sources: [{ conversationId, messageId: "message", answerId: typing.newId() }],
    ...fields,
  });

/** A line may be given as its text. */
export function seedWith(index, given, fields = {}) {
  const lines = given.map((line) => (typeof line === "string" ? typedLine(line) : line));
  return { ...blankSeed(index), lines, original: lines, ...fields };
}
