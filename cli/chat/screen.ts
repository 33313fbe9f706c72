import { safeLine, safeText } from "./safe-text";

const STYLES = { plain: "0", quiet: "2", warning: "33", error: "31" };

type Stream = Pick<NodeJS.WriteStream, "isTTY"> & { write(text: string): unknown };

/** All that the chat prints goes through here: the answer to `out`, and everything else to `aside`. */
export function createScreen(out: Stream, aside: Stream) {
  const colour = aside.isTTY && !process.env.NO_COLOR;
  let midLine = false;

  function endLine(): void {
    if (midLine) out.write("\n");
    midLine = false;
  }

  function block(text: string, style: keyof typeof STYLES = "plain"): void {
    if (out.isTTY) endLine();
    aside.write(colour ? `\x1b[${STYLES[style]}m${safeText(text)}\x1b[0m\n` : `${safeText(text)}\n`);
  }

  return {
    answer(text: string): void {
      const safe = safeText(text);
      if (!safe) return;
      out.write(safe);
      midLine = !safe.endsWith("\n");
    },
    endLine,
    /** Parts the words of two rounds. */
    paragraph(): void {
      endLine();
      out.write("\n");
    },
    block,
    line: (text: string, style?: keyof typeof STYLES) => block(safeLine(text), style),
  };
}

export type Screen = ReturnType<typeof createScreen>;
