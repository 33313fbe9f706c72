import type { Scope } from "@/db/scope";
import {
  type LetterRow,
  listFailedLetters,
  removeFailedLetter,
  reopenLetter,
} from "@/db/stores/surface-outbox";
import { notFound } from "@/engine/errors";
import type { FailedLetterView } from "@/engine/surfaces/views";
import type { UserRuntime } from "@/lib/runtime/caller";

const SHOWN = 100;

function hrefOf({ letter }: LetterRow): string | null {
  if (letter.kind === "note") return null;
  return letter.kind === "answer" ? `/c/${encodeURIComponent(letter.conversationId)}` : "/inbox";
}

export async function listGivenUp(scope: Scope): Promise<FailedLetterView[]> {
  return (await listFailedLetters(scope, SHOWN)).map((row) => ({
    id: row.id,
    surface: row.surface,
    kind: row.letter.kind,
    href: hrefOf(row),
    problem: row.problem ?? "",
    at: row.dueAt.toISOString(),
  }));
}

/** What the chat shows of it already is not sent again. */
export async function retryLetter(user: UserRuntime, id: string): Promise<void> {
  if (!(await user.change((change) => reopenLetter(change, id)))) throw notFound("undelivered message");
}

export async function dismissLetter(user: UserRuntime, id: string): Promise<void> {
  if (!(await user.change((change) => removeFailedLetter(change, id)))) throw notFound("undelivered message");
}
