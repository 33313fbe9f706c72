import { z } from "zod";
import type { ChainLink } from "@/engine/audit/chain";
import { headStatement, signedHead, verifyChain } from "@/engine/audit/verify-chain";
import { AppError } from "@/engine/errors";
import { sha256 } from "@/lib/secrets/digest";
import { requirePublicKey } from "@/lib/secrets/public-key";

export const CHAIN_FORMAT = "a0p-audit-chain";

const heading = z.object({ userId: z.string(), head: signedHead, publicKey: z.string() });
const link = z.object({
  event: z.looseObject({}),
  hash: z.string(),
  salt: z.string().nullable(),
  content: z.string().nullable(),
});

const NAMES_FORMAT = new RegExp(`"format":\\s*"${CHAIN_FORMAT}"`);
const HEADING_CHARS = 1000;

export const isChainExport = (text: string) => NAMES_FORMAT.test(text.slice(0, HEADING_CHARS));

function parseLine<Line>(schema: z.ZodType<Line>, line: string, at: number): Line {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    throw new AppError("invalid", `Line ${at + 1} is damaged or cut off. Download it again.`);
  }
}

/** Checks an exported chain by itself, and throws an `AppError` that says what is wrong with it. */
export async function checkChainExport(text: string, requiredFingerprint?: string) {
  const [first = "", ...lines] = text.trim().split(/\r\n?|\n/);
  const { userId, head, publicKey } = parseLine(heading, first, 0);
  const key = requirePublicKey(publicKey, requiredFingerprint);
  function* links() {
    // What an event holds is for its hash to judge.
    for (const [at, line] of lines.entries())
      if (line.trim()) yield parseLine(link, line, at + 1) as unknown as ChainLink;
  }
  const { problem, events, erased } = await verifyChain({
    links: links(),
    head,
    checkpoint: undefined,
    isAuthentic: (signed) => key.verify(headStatement(userId, signed), signed.signature),
    sha256,
  });
  if (problem) throw new AppError("invalid", problem);
  return { events, erased, key };
}
