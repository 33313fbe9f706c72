import {
  createCipheriv,
  createDecipheriv,
  createPrivateKey,
  createPublicKey,
  hkdfSync,
  randomBytes,
  sign,
  verify,
} from "node:crypto";
import { describeKey } from "./public-key";

type Keys = ReturnType<typeof deriveKeys>;

/** `second` opens and verifies too, and makes nothing new. */
export type InstanceKeys = Keys & { second?: Keys };

// The PKCS #8 header that turns 32 bytes into an Ed25519 private key.
const ED25519_PREFIX = Buffer.from("302e020100300506032b657004220420", "hex");
const CIPHER = "aes-256-gcm";

/** A separate key for each purpose, all from the one secret that is kept outside the database. */
function deriveKeys(secret: string) {
  const derive = (purpose: string) => Buffer.from(hkdfSync("sha256", secret, "a0p", purpose, 32));
  const sealingKey = derive("seal");
  const privateKey = createPrivateKey({
    key: Buffer.concat([ED25519_PREFIX, derive("sign")]),
    format: "der",
    type: "pkcs8",
  });
  const verifyingKey = createPublicKey(privateKey);
  const publicKey = verifyingKey.export({ format: "pem", type: "spki" }).toString();
  const { id: keyId, fingerprint } = describeKey(verifyingKey);

  return {
    keyId,
    fingerprint,
    publicKey,
    sessionSecret: derive("session").toString("base64url"),
    /** The private half of the VAPID pair, for Web Push. */
    pushSecret: derive("push").toString("base64url"),

    sign: (statement: string) => sign(null, Buffer.from(statement), privateKey).toString("base64url"),
    verify: (statement: string, signature: string) =>
      verify(null, Buffer.from(statement), verifyingKey, Buffer.from(signature, "base64url")),

    /** Encrypts so that it opens only for the same `binding`, such as a user and a host. */
    seal(plain: string, binding: string): string {
      const nonce = randomBytes(12);
      const cipher = createCipheriv(CIPHER, sealingKey, nonce).setAAD(Buffer.from(binding));
      const body = Buffer.concat([cipher.update(plain), cipher.final()]);
      return [keyId, ...[nonce, body, cipher.getAuthTag()].map((bytes) => bytes.toString("base64url"))].join(
        ".",
      );
    },

    /** Undefined if it was changed, or sealed with another key or binding. */
    unseal(sealed: string, binding: string): string | undefined {
      const [, nonce, body, tag] = sealed.split(".").map((field) => Buffer.from(field, "base64url"));
      if (!nonce || !body || !tag) return undefined;
      try {
        const decipher = createDecipheriv(CIPHER, sealingKey, nonce, { authTagLength: 16 });
        decipher.setAAD(Buffer.from(binding)).setAuthTag(tag);
        return Buffer.concat([decipher.update(body), decipher.final()]).toString();
      } catch {
        return undefined;
      }
    },
  };
}

/** While the key is being changed there are two, and what either has sealed opens. */
export function deriveInstanceKeys(secret: string, secondSecret?: string): InstanceKeys {
  const keys = deriveKeys(secret);
  if (!secondSecret || secondSecret === secret) return keys;
  const second = deriveKeys(secondSecret);
  return {
    ...keys,
    second,
    unseal: (sealed, binding) => keys.unseal(sealed, binding) ?? second.unseal(sealed, binding),
  };
}
