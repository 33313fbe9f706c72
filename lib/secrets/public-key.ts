import { createPublicKey, hash, type KeyObject, verify } from "node:crypto";
import { AppError } from "@/engine/errors";
import { sha256 } from "./digest";

export interface PublicKey {
  id: string;
  /** SHA-256 of its DER form, in hex. */
  fingerprint: string;
  verify(statement: string, signature: string): boolean;
}

export function describeKey(key: KeyObject): PublicKey {
  return {
    id: sha256(key.export({ format: "pem", type: "spki" }).toString()).slice(0, 16),
    fingerprint: hash("sha256", key.export({ format: "der", type: "spki" }), "hex"),
    verify(statement, signature) {
      const bytes = Buffer.from(signature, "base64url");
      // Node's decoder passes over stray characters, which would let a changed signature verify.
      return bytes.toString("base64url") === signature && verify(null, Buffer.from(statement), key, bytes);
    },
  };
}

/** Undefined unless the text is an Ed25519 key as PEM. */
export function readPublicKey(pem: string): PublicKey | undefined {
  try {
    const key = createPublicKey(pem);
    return key.asymmetricKeyType === "ed25519" ? describeKey(key) : undefined;
  } catch {
    return undefined;
  }
}

/** The key that an exported file names, which must be the required one if there is any. */
export function requirePublicKey(pem: string, requiredFingerprint: string | undefined): PublicKey {
  const key = readPublicKey(pem);
  if (!key) throw new AppError("invalid", "Its public key is damaged, or not an Ed25519 key.");
  if (!requiredFingerprint || key.fingerprint === requiredFingerprint) return key;
  throw new AppError(
    "invalid",
    `It names another key than the one required. Its key's fingerprint is ${key.fingerprint}.`,
  );
}
