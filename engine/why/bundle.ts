import { z } from "zod";
import { type ChainLink, canonicalJson, type Sha256 } from "@/engine/audit/chain";
import { timelineSchema } from "./timeline";

export const BUNDLE_FORMAT = "a0p-turn-bundle";
export const BUNDLE_VERSION = 1;

const link = z.object({
  event: z.looseObject({
    seq: z.int(),
    ts: z.iso.datetime(),
    thread_id: z.string().nullable(),
    actor_id: z.string(),
    event_type: z.string(),
    refs: z.array(z.string()),
    payload: z.looseObject({ action: z.string() }),
    content_digest: z.string().nullable(),
  }),
  hash: z.string(),
  salt: z.string().nullable(),
  content: z.string().nullable().describe("Only for the turn's own events"),
}) as unknown as z.ZodType<ChainLink>;

export const bundleSchema = z.object({
  format: z.literal(BUNDLE_FORMAT),
  version: z.literal(BUNDLE_VERSION),
  userId: z.string().describe("Whose chain it is"),
  exportedAt: z.iso.datetime(),
  timeline: timelineSchema,
  key: z.object({ id: z.string(), publicKey: z.string().describe("Ed25519, as PEM") }),
  signature: z.string().describe("Of all the other fields"),
  after: z.object({ seq: z.int(), hash: z.string() }).describe("The chain's position before `links`"),
  links: z.array(link).describe("Every event from the turn's first to its last"),
});

export type Bundle = z.infer<typeof bundleSchema>;

/** Covers every field but the signature, even one that this release does not know. */
export function bundleDigest(bundle: Omit<Bundle, "signature">, sha256: Sha256): string {
  return sha256(canonicalJson({ ...bundle, signature: undefined }));
}

/** What the instance key signs. Its prefix keeps it from passing as the head of a chain. */
export const bundleStatement = (digest: string) => `a0p-bundle:${digest}`;

/** The readable part is indented, and each event takes one line. */
export function formatBundle({ links, ...readable }: Bundle): string {
  const lines = links.map((each) => `    ${JSON.stringify(each)}`).join(",\n");
  return `${JSON.stringify(readable, null, 2).slice(0, -2)},\n  "links": [\n${lines}\n  ]\n}\n`;
}
