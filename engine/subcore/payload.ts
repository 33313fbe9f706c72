import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { canonicalJson } from "@/engine/audit/chain";
import { rounded } from "@/engine/numbers";
import { aged, difference } from "./depths";

export interface SyncPayload {
  seeds: { index: number; state: number[]; sourceAffinity: number[] }[];
  heartbeat: number;
  direction: "server-to-phone" | "phone-to-server";
  /** From a phone only: for each seed, how far the phone's own copy was from the server's. */
  tensionField?: number[];
  hash: string;
}

type Unsealed = Omit<SyncPayload, "hash">;

/** Not `crypto.subtle`, which a browser withholds from a plain-HTTP address on a home network. */
function hashOf({ seeds, heartbeat, direction, tensionField }: Unsealed): string {
  return bytesToHex(sha256(utf8ToBytes(canonicalJson({ seeds, heartbeat, direction, tensionField }))));
}

export const seal = <Payload extends Unsealed>(payload: Payload) => ({ ...payload, hash: hashOf(payload) });

export const isIntact = (payload: SyncPayload) => payload.hash === hashOf(payload);

/** What a phone keeps, and sends at the next sync: the server's seeds, and how far its last copy had missed them. */
export function phoneCopy({ seeds, heartbeat }: SyncPayload, earlier: SyncPayload | undefined) {
  const tensionField = seeds.map(({ state }, index) => {
    const held = earlier?.seeds[index]?.state;
    const expected = held ? aged(held, Math.max(heartbeat - earlier.heartbeat, 0)) : state;
    return rounded(Math.hypot(...difference(state, expected)));
  });
  return seal({ seeds, heartbeat, direction: "phone-to-server" as const, tensionField });
}
