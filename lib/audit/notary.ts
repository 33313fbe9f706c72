import { randomUUID } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { Notary } from "@/db/stores/audit";
import { headStatement, type SignedHead } from "@/engine/audit/verify-chain";
import { sha256 } from "@/lib/secrets/digest";
import type { InstanceKeys } from "@/lib/secrets/instance-keys";

const REMEMBERED_HEADS = 10_000;

export interface InstanceNotary extends Notary {
  /** The newest head of each user who has committed since the last call. */
  takeNewHeads(): Map<string, SignedHead>;
}

export function createNotary(keys: InstanceKeys): InstanceNotary {
  // Most writes follow this process's own last one, and comparing is far cheaper than verifying.
  const lastSigned = new LRUCache<string, SignedHead>({ max: REMEMBERED_HEADS });
  let newHeads = new Map<string, SignedHead>();

  return {
    sha256,
    randomHex: () => randomUUID().replaceAll("-", ""),
    timestamp: () => new Date().toISOString(),

    sign(userId, position) {
      const head = { ...position, keyId: keys.keyId, signature: keys.sign(headStatement(userId, position)) };
      lastSigned.set(userId, head);
      return head;
    },

    isAuthentic(userId, head) {
      if (head.keyId === keys.second?.keyId)
        return keys.second.verify(headStatement(userId, head), head.signature);
      if (head.keyId !== keys.keyId) return false;
      const own = lastSigned.get(userId);
      if (own?.seq === head.seq && own.hash === head.hash && own.signature === head.signature) return true;
      return keys.verify(headStatement(userId, head), head.signature);
    },

    committed(userId, head) {
      if (head.seq > (newHeads.get(userId)?.seq ?? 0)) newHeads.set(userId, head);
    },

    takeNewHeads() {
      const taken = newHeads;
      newHeads = new Map();
      return taken;
    },
  };
}
