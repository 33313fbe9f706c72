import { readStanding } from "@/db/stores/standing";
import type { Ledger } from "@/engine/budget/ledger";
import { callEmbedder, type EmbedRequest } from "@/engine/model/embed";
import { type Meaning, meaningOf, UNRELATED } from "@/engine/search/meaning";
import { PASSAGE_CHARS } from "@/engine/search/passages";
import { termsOf } from "@/engine/search/terms";
import { sliceWhole } from "@/engine/text/clip";
import { openBooks } from "@/lib/budget/books-apart";
import { openEmbedder } from "@/lib/providers/open-embedder";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import type { Runtime } from "@/lib/runtime/runtime";
import { systemClock } from "@/lib/runtime/system-clock";

/** An answer waits for it. */
const TIMEOUT_MS = 2500;

/** Neither, if the user searches by words alone. */
export interface Asked {
  meaning?: Meaning;
  /** Why it is by words alone this once. */
  notice?: string;
}

type Payer = Pick<EmbedRequest, "signal" | "conversationId"> & { ledger: Ledger };

export async function askMeaning(
  runtime: Runtime,
  chosen: Parameters<typeof openEmbedder>[1],
  query: string,
  { ledger, signal, conversationId }: Payer,
): Promise<Asked> {
  const text = sliceWhole(query, 0, PASSAGE_CHARS);
  const embedder = termsOf(text).length > 0 ? await openEmbedder(runtime, chosen) : undefined;
  if (!embedder) return {};
  const failed = ({ problem }: { problem: string }) => ({
    notice: `Memory was searched by words alone. ${problem}.`,
  });
  if ("problem" in embedder) return failed(embedder);
  const request = { texts: [text, ...UNRELATED], signal, conversationId, timeoutMs: TIMEOUT_MS };
  const embedded = await callEmbedder(embedder, request, { clock: systemClock, ledger });
  return "problem" in embedded ? failed(embedded) : { meaning: meaningOf(embedder.space, embedded.vectors) };
}

/** For a search outside a turn. */
export async function askMeaningApart(user: UserRuntime, query: string): Promise<Asked> {
  const { settings } = await readStanding(user);
  if (settings.embeddingSlot === null) return {};
  const { slots, redact } = await resolveSlots(user.runtime, user);
  const books = openBooks(user, {});
  try {
    const payer = { ledger: books.ledger, signal: new AbortController().signal };
    const asked = await askMeaning(user.runtime, { slots, settings }, redact(query), payer);
    const settleAll = books.takeUnsettled();
    if (settleAll) await user.change(settleAll);
    return asked;
  } finally {
    books.close();
  }
}
