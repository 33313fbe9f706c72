import { sliceWhole } from "@/engine/text/clip";
import { condense } from "./condense";
import { firstLines } from "./fit-lines";
import { countOf, isFailure } from "./line";

const TAIL_CHARS = 2000;
const NOTE_CHARS = 200;

/** At most `most` characters of a log. From what lies beyond, the failure lines and the end are brought in. */
export function storable(log: string, most: number): string {
  if (log.length <= most) return log;
  const spare = Math.floor(most / 5);
  const cut = log.lastIndexOf("\n", most - spare) + 1 || most - spare;
  const tailAt = log.indexOf("\n", log.length - TAIL_CHARS) + 1 || log.length - TAIL_CHARS;
  const failures = condense(log, most).lines.filter(
    (line) => isFailure(line) && line.at >= cut && line.at < tailAt,
  );
  const { text, missing } = firstLines(failures, spare - TAIL_CHARS - NOTE_CHARS);
  return [
    sliceWhole(log, 0, cut),
    `[Of the next ${tailAt - cut} characters, only the failure lines were stored.]`,
    text,
    sliceWhole(log, tailAt),
    ...(missing.length > 0 ? [`[${countOf(missing)} more failure lines were too many to store.]`] : []),
  ].join("\n");
}
