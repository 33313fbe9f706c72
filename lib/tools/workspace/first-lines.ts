import { readOutputCall } from "@/engine/tools/shape-output";
import { languageOf } from "@/lib/outline/languages";
import { fileOutline } from "./file-outline";

const NOTE_CHARS = 220;
const GOES_ON = /\n\[The file goes on at offset \d+\.\]$/;

const countLines = (text: string) => text.split("\n").length;

/** Cuts what `read_file` read after a whole line, and says which lines those are. Undefined if none fits. */
export function firstLinesOf(
  path: string,
  first: number,
  { text, limit, id }: { text: string; limit: number; id: string },
) {
  const end = text.lastIndexOf("\n", limit - NOTE_CHARS - id.length);
  if (end <= 0) return undefined;
  const shown = text.slice(0, end);
  const next = first + countLines(shown);
  const read = text.replace(GOES_ON, "");
  const total = `${read === text ? "" : "more than "}${first - 1 + countLines(read)}`;
  const outline = languageOf(path) ? `; ${fileOutline.name} gives the ranges` : "";
  const note =
    `[Lines ${first}-${next - 1} of ${total}. Read on with offset ${next}, or any range with offset and limit` +
    `${outline}. Or: ${readOutputCall({ id, offset: end + 1 })}]`;
  return { text: `${shown}\n${note}`, reveals: outline ? [fileOutline.name] : [] };
}
