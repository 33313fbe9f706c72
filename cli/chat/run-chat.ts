import { randomUUID } from "node:crypto";
import { AppError, isAppError } from "@/engine/errors";
import type { ConversationSummary } from "@/engine/turn/chat-message";
import type { RunEnd } from "@/engine/turn/turn-event";
import { pickSlot, runCommand } from "./commands";
import { connect } from "./connect";
import { openKeyboard } from "./keyboard";
import { readPipedInput } from "./piped-input";
import { createScreen, type Screen } from "./screen";
import type { Server } from "./server";
import type { Session } from "./session";
import { takeTurn } from "./take-turn";

export interface ChatOptions {
  continue?: boolean;
  conversation?: string;
  slot?: string;
  url?: string;
  token?: string;
}

const USAGE_ERROR = 2;
const EXIT_CODES: Record<RunEnd, number> = {
  done: 0,
  continue: 0,
  steered: 0,
  failed: 1,
  waiting: 3,
  stopped: 130,
};

async function findConversation(
  server: Server,
  options: ChatOptions,
): Promise<ConversationSummary | undefined> {
  if (options.conversation)
    return server.read(`/api/chat/${encodeURIComponent(options.conversation)}?limit=1`);
  if (!options.continue) return undefined;
  const { conversations } = await server.read<{ conversations: ConversationSummary[] }>("/api/chat?limit=1");
  if (!conversations[0]) throw new AppError("not_found", "There is no conversation to go on with yet.");
  return conversations[0];
}

async function openSession(screen: Screen, options: ChatOptions): Promise<Session> {
  const server = await connect(options);
  const earlier = await findConversation(server, options);
  if (earlier) screen.line(`Going on with “${earlier.title}”.`, "quiet");
  const session = { server, screen, conversationId: earlier?.id ?? randomUUID() };
  if (options.slot) await pickSlot(session, options.slot);
  return session;
}

/** Shows an expected failure, whose words may be a server's. */
function explain(screen: Screen, error: unknown): number {
  if (!isAppError(error)) throw error;
  screen.endLine();
  screen.block(error.message, "error");
  return EXIT_CODES.failed;
}

async function converse(session: Session, question: string, atTerminal: boolean): Promise<number> {
  let turn: AbortController | undefined;
  function interrupt() {
    if (turn && !turn.signal.aborted) return turn.abort();
    if (!turn && keyboard?.clear()) return;
    keyboard?.close();
    // Pressed again, it does not wait for a server that will not stop.
    if (turn) process.exit(EXIT_CODES.stopped);
  }
  function say(text: string) {
    turn = new AbortController();
    return takeTurn(session, text, turn.signal).finally(() => {
      turn = undefined;
    });
  }
  const keyboard = atTerminal ? openKeyboard(interrupt) : undefined;
  session.keyboard = keyboard;
  process.on("SIGINT", interrupt);
  // A reader such as `head` has had enough.
  process.stdout.on("error", () => turn?.abort());

  try {
    if (question || !keyboard) return EXIT_CODES[await say(question)];
    session.screen.line(`a0p at ${session.server.url}. /help lists the commands.`, "quiet");
    for (let line = await keyboard.read(); line !== undefined; line = await keyboard.read()) {
      try {
        if (line.trim() && !(await runCommand(session, line))) await say(line);
      } catch (error) {
        explain(session.screen, error);
      }
    }
    return EXIT_CODES.done;
  } finally {
    keyboard?.close();
  }
}

/** Resolves with the exit code. */
export async function runChat(asked: string, options: ChatOptions): Promise<number> {
  const screen = createScreen(process.stdout, process.stderr);
  const atTerminal = Boolean(process.stdin.isTTY && process.stderr.isTTY);
  try {
    const session = await openSession(screen, options);
    const question = [asked, await readPipedInput(asked !== "")].filter((text) => text.trim()).join("\n\n");
    if (question || atTerminal) return await converse(session, question, atTerminal);
    screen.line("There is nothing to ask. Give a question, pipe one in, or run this in a terminal.", "error");
    return USAGE_ERROR;
  } catch (error) {
    return explain(screen, error);
  }
}
