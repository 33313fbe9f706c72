import { listAuditEvents, readChain, readChainEnd } from "@/db/stores/audit";
import type { ChainLink, ChainPosition } from "@/engine/audit/chain";
import { type ChainVerdict, type SignedHead, verifyChain } from "@/engine/audit/verify-chain";
import { linkWithoutSecrets } from "@/engine/audit/withhold-content";
import { jsonLinesDownload } from "@/lib/http/download";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import { sha256 } from "@/lib/secrets/digest";
import { CHAIN_FORMAT } from "./check-export";
import { readCheckpoint } from "./checkpoints";

export async function listAuditLog(
  user: UserRuntime,
  { before, limit = 50 }: { before?: number; limit?: number } = {},
): Promise<ChainLink[]> {
  const [links, { redact }] = await Promise.all([
    listAuditEvents(user, { before, limit }),
    resolveSlots(user.runtime, user),
  ]);
  return links.map((link) => linkWithoutSecrets(link, redact));
}

/** Checks the chain from a position to its head, and shows `see` each link that the verdict rests on. */
export async function verifyChainAfter(
  user: UserRuntime,
  after?: ChainPosition,
  see?: (link: ChainLink) => void,
): Promise<ChainVerdict & { head?: SignedHead }> {
  const { runtime, userId } = user;
  // In this order, so that the checkpoint cannot be newer than the head.
  const checkpoint = await readCheckpoint(user);
  const { head, last } = await readChainEnd(user);
  async function* links() {
    for await (const link of readChain(user, last?.seq ?? 0, after?.seq)) {
      see?.(link);
      yield link;
    }
  }
  const verdict = await verifyChain({
    links: links(),
    after,
    head,
    checkpoint,
    isAuthentic: (signed) => runtime.notary.isAuthentic(userId, signed),
    sha256,
  });
  return { ...verdict, head };
}

/** Checks the chain as it stood at the call; turns may go on meanwhile. Head and key let anybody check it again. */
export async function verifyAuditChain(user: UserRuntime) {
  return { ...(await verifyChainAfter(user)), publicKey: user.runtime.keys.publicKey };
}

export async function* chainLines(user: UserRuntime) {
  const [{ head, last }, { redact }] = await Promise.all([
    readChainEnd(user),
    resolveSlots(user.runtime, user),
  ]);
  yield [{ format: CHAIN_FORMAT, userId: user.userId, head, publicKey: user.runtime.keys.publicKey }];
  for await (const { event, hash, salt, content } of readChain(user, last?.seq ?? 0))
    yield [linkWithoutSecrets({ event, hash, salt, content }, redact)];
}

export const downloadAuditChain = (user: UserRuntime) =>
  jsonLinesDownload("a0p-audit.jsonl", chainLines(user));
