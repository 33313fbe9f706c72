import type { Scope } from "@/db/scope";
import {
  failLetter,
  type LetterRow,
  listFailedLetters,
  removeFailedLetter,
  removeLetter,
  reopenLetter,
} from "@/db/stores/surface-outbox";
import { notFound } from "@/engine/errors";
import { SURFACE_NAMES } from "@/engine/surfaces/surface";
import { CHAT_APPS_PAGE, type FailedLetterView } from "@/engine/surfaces/views";
import { notify } from "@/lib/notifications/notify";
import type { UserRuntime } from "@/lib/runtime/caller";
import type { Runtime } from "@/lib/runtime/runtime";

const SHOWN = 100;

export async function giveUp(
  runtime: Runtime,
  { id, userId, surface }: LetterRow,
  problem: string,
): Promise<void> {
  if (!userId) return removeLetter(runtime.database.db, id);
  await runtime.database.change(userId, (change) => {
    failLetter(change, id, problem);
    change.audit({
      type: "alert",
      action: "chat_message.given_up",
      actor: "system",
      refs: [id],
      facts: { surface },
    });
    notify(change, {
      kind: "failed",
      title: `A message did not reach ${SURFACE_NAMES[surface]}`,
      body: problem,
      href: CHAT_APPS_PAGE,
      key: `undelivered:${surface}:${runtime.clock.today()}`,
      staysHere: true,
    });
  });
}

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
