import { EventEmitter, once } from "node:events";
import { createInterface } from "node:readline";

/** The terminal then marks where a paste starts and ends. */
const MARK_PASTES = { on: "\x1b[?2004h", off: "\x1b[?2004l" };

/** The person at the terminal. What is typed while the agent works is kept as the next message. */
export function openKeyboard(onInterrupt: () => void) {
  const { stdin: input, stderr: output } = process;
  const lines = createInterface({ input, output, prompt: "" });
  const news = new EventEmitter();
  const entered: string[] = [];
  let pasting = false;
  let pasted = "";
  let closed = false;

  output.write(MARK_PASTES.on);
  input.on("keypress", (_text, key?: { name?: string }) => {
    if (key?.name?.startsWith("paste-")) pasting = key.name === "paste-start";
  });
  lines.on("SIGINT", onInterrupt);
  lines.on("line", (line) => {
    pasted += `${line}\n`;
    if (pasting) return;
    entered.push(pasted.slice(0, -1));
    pasted = "";
    news.emit("input");
  });
  lines.on("close", () => {
    closed = true;
    output.write(MARK_PASTES.off);
    news.emit("input");
  });

  /** Takes the line at this place in the queue, waiting for it if need be. */
  async function take(at: number, prompt: string, signal?: AbortSignal): Promise<string | undefined> {
    if (entered.length <= at && !closed) {
      lines.setPrompt(prompt);
      lines.prompt(true);
      await once(news, "input", { signal }).catch(() => {});
      lines.setPrompt("");
      if (entered.length <= at) output.write("\n");
    }
    return entered.splice(at, 1)[0];
  }

  /** Removes what is typed but not entered, and returns it. */
  function clear(): string {
    const typed = pasted + lines.line;
    pasted = "";
    if (lines.line && !closed) for (const name of ["e", "u"]) lines.write(null, { ctrl: true, name });
    return typed;
  }

  return {
    /** Undefined once the person has left. */
    read: () => take(0, "› "),
    /** Only what is typed after the question counts as its answer. */
    async confirm(question: string, signal: AbortSignal): Promise<boolean> {
      const draft = clear();
      const answer = await take(entered.length, question, signal);
      if (!closed) lines.write(draft.replaceAll("\n", " "));
      return /^y(es)?$/i.test(answer?.trim() ?? "");
    },
    clear,
    close: () => lines.close(),
  };
}

export type Keyboard = ReturnType<typeof openKeyboard>;
