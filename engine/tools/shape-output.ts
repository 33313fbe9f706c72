import { sliceWhole } from "@/engine/text/clip";

export const READ_OUTPUT = "read_output";

/** The call that reads on, as a result shows it to the model. */
export const readOutputCall = (input: { id: string; offset?: number; failures?: true }) =>
  `${READ_OUTPUT} ${JSON.stringify(input)}`;

/** Room for the line that says what was left out. */
const MARKER_CHARS = 200;

/** At most `limit` characters: mostly the start, and some of the end, where a command says how it went. */
export function shortenOutput(text: string, limit: number, outputId: string): string {
  if (text.length <= limit) return text;
  const room = limit - MARKER_CHARS;
  const head = sliceWhole(text, 0, Math.floor(room * 0.75));
  const tail = sliceWhole(text, text.length - (room - head.length));
  const left = text.length - head.length - tail.length;
  const more = readOutputCall({ id: outputId, offset: head.length });
  return `${head}\n[${left} characters left out. To read on: ${more}]\n${tail}`;
}

/** At most `limit` characters from `offset`, and where the next page starts. */
export function pageOfOutput(text: string, offset: number, limit: number): string {
  if (offset >= text.length) return `[The output has only ${text.length} characters.]`;
  const page = sliceWhole(text, offset, offset + limit - MARKER_CHARS);
  const next = offset + page.length;
  return next >= text.length
    ? page
    : `${page}\n[${text.length - next} more characters. Next offset: ${next}]`;
}
