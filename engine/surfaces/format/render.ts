import type { Rendered } from "../message";
import { type Dialect, withoutMentions } from "./dialects";
import { isBlank, type Line, type Mark, runsOf, type Span, textOf } from "./line";

const MARKS: Mark[] = ["bold", "italic", "strike"];

/** Slack and Discord see no mark that has a space just inside it. */
function aroundWords(text: string, wrap: (words: string) => string): string {
  const words = text.trim();
  const start = text.length - text.trimStart().length;
  return words ? text.slice(0, start) + wrap(words) + text.slice(start + words.length) : text;
}

function renderSpans(spans: readonly Span[], [mark, ...inner]: Mark[], dialect: Dialect): string {
  if (mark) {
    return runsOf(spans, (span) => Boolean(span[mark]))
      .map(([marked, run]) => {
        const markup = renderSpans(run, inner, dialect);
        return marked ? aroundWords(markup, (words) => dialect.mark(mark, words)) : markup;
      })
      .join("");
  }
  return runsOf(spans, (span) => span.href ?? Boolean(span.code))
    .map(([kind, run]) => {
      const text = textOf({ spans: run });
      if (typeof kind === "string") return aroundWords(text, (label) => dialect.link(label, kind));
      return kind ? aroundWords(text, dialect.code) : dialect.words(text);
    })
    .join("");
}

const plainLine = ({ spans }: Line) =>
  runsOf(spans, (span) => span.href)
    .map(([href, run]) => {
      const text = textOf({ spans: run });
      return href && href !== text ? `${text} (${href})` : text;
    })
    .join("");

/** Whatever a line opens is closed with it, or with the lines like it, so any lines make a valid message. */
export function createRenderer(dialect: Dialect): (lines: readonly Line[]) => Rendered {
  // A line is measured many times while the end of its message is sought.
  const known = new Map<Line, Rendered>();
  function renderLine(line: Line): Rendered {
    const { spans } = line;
    const rendered = known.get(line) ?? {
      text: dialect.line(
        renderSpans(
          spans,
          MARKS.filter((mark) => spans.some((span) => span[mark])),
          dialect,
        ),
      ),
      plain: plainLine(line),
    };
    known.set(line, rendered);
    return rendered;
  }

  const renderProse = (lines: readonly Line[]) =>
    runsOf(lines, (line) => Boolean(line.quoted)).map(([quoted, run]) => {
      const markup = run.map((line) => renderLine(line).text);
      return quoted && markup.some((line) => line.trim()) ? dialect.quote(markup) : markup.join("\n");
    });

  return (lines) => {
    const blocks = runsOf(lines, (line) => line.language).flatMap(([language, run]) => {
      if (language === undefined) return renderProse(run);
      const code = run.map(textOf).join("\n");
      return isBlank(code) ? [] : [dialect.codeBlock(code, language)];
    });
    return {
      text: blocks.join("\n"),
      plain: withoutMentions(lines.map((line) => renderLine(line).plain).join("\n")),
    };
  };
}
