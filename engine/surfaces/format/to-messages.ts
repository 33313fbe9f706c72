import type { Rendered } from "../message";
import type { Surface } from "../surface";
import { DIALECTS, escapeAngles } from "./dialects";
import { readMarkdown } from "./read-markdown";
import { createRenderer } from "./render";
import { split } from "./split";

const CONTROL = /[^\P{Cc}\t\n\r]/gu;

/** Markdown, finished or not, as messages in an app's markup that are each within its limit. */
export function toMessages(markdown: string, surface: Surface): Rendered[] {
  const dialect = DIALECTS[surface];
  const { limit, schemes, keeps } = dialect;
  // A link must fit a message twice over, since its address can be its label.
  const canLink = (href: string) => schemes.test(href) && escapeAngles(href).length < limit * 0.45;
  const lines = readMarkdown(markdown.toWellFormed().replace(CONTROL, ""), canLink);
  const render = createRenderer(dialect);
  return split(lines, limit, (some) => {
    const { text, plain } = render(some);
    return text.length <= limit && plain.length <= limit && (keeps?.(text) ?? true);
  }).map(render);
}
