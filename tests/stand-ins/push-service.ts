import {
  createDecipheriv,
  createECDH,
  createPublicKey,
  hkdfSync,
  randomBytes,
  randomUUID,
  verify,
} from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";

const fromBase64 = (text) => Buffer.from(text, "base64url");

/** A browser's side of a subscription: `json` is what it hands to the page. */
export function newSubscription(endpoint: string) {
  const pair = createECDH("prime256v1");
  const [p256dh, auth] = [pair.generateKeys(), randomBytes(16)];

  /** RFC 8291, written out so that the sender's library is not checked against itself. */
  function decrypt(body: Buffer) {
    const [salt, sender, record] = [body.subarray(0, 16), body.subarray(21, 86), body.subarray(86)];
    const derive = (key, withSalt, info, length) =>
      Buffer.from(hkdfSync("sha256", key, withSalt, info, length));
    const context = Buffer.concat([Buffer.from("WebPush: info\0"), p256dh, sender]);
    const secret = derive(pair.computeSecret(sender), auth, context, 32);
    const decipher = createDecipheriv(
      "aes-128-gcm",
      derive(secret, salt, "Content-Encoding: aes128gcm\0", 16),
      derive(secret, salt, "Content-Encoding: nonce\0", 12),
    ).setAuthTag(record.subarray(-16));
    const padded = Buffer.concat([decipher.update(record.subarray(0, -16)), decipher.final()]);
    return JSON.parse(padded.subarray(0, padded.lastIndexOf(2)).toString());
  }

  const keys = { p256dh: p256dh.toString("base64url"), auth: auth.toString("base64url") };
  return { json: { endpoint, keys }, decrypt };
}

/** RFC 8292: signed with the key that the device subscribed with, for this service, and for at most a day. */
function isSigned(authorization = "", serverKey: string, origin: string) {
  const [, head, claims, signature, key] =
    /^vapid t=([\w-]+)\.([\w-]+)\.([\w-]+), k=([\w-]+)$/.exec(authorization) ?? [];
  if (key !== serverKey) return false;
  const [x, y] = [fromBase64(key).subarray(1, 33), fromBase64(key).subarray(33)].map((half) =>
    half.toString("base64url"),
  );
  const publicKey = createPublicKey({ format: "jwk", key: { kty: "EC", crv: "P-256", x, y } });
  const { aud, exp, sub } = JSON.parse(fromBase64(claims).toString());
  const lifetime = exp - Date.now() / 1000;
  return (
    verify(
      "sha256",
      Buffer.from(`${head}.${claims}`),
      { key: publicKey, dsaEncoding: "ieee-p1363" },
      fromBase64(signature),
    ) &&
    aud === origin &&
    lifetime > 0 &&
    lifetime <= 86_400 &&
    /^(mailto:|https:\/\/(?!localhost))/.test(sub)
  );
}

/** A push service on loopback, with the devices behind it. A device's `statuses` are answered first, one a push. */
export async function startPushService() {
  const devices = new Map();
  const server = createServer(async (request, response) => {
    const { url, headers } = request;
    const body = await buffer(request);
    const device = devices.get(url);
    const end = (status) => response.writeHead(status).end();
    if (!device) return end(404);
    if (device.statuses.length > 0) return end(device.statuses.shift());
    if (!isSigned(headers.authorization, device.serverKey, `http://${host}`)) return end(403);
    if (!/^\d+$/.test(headers.ttl) || headers["content-encoding"] !== "aes128gcm") return end(400);
    if (body.length > 4096) return end(413);
    device.messages.push(device.decrypt(body));
    end(201);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${server.address().port}`;
  return {
    host,
    subscribe(serverKey: string) {
      const path = `/${randomUUID()}`;
      devices.set(path, {
        ...newSubscription(`http://${host}${path}`),
        serverKey,
        messages: [],
        statuses: [],
      });
      return devices.get(path);
    },
    async close() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}
