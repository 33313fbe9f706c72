import { createHmac, randomBytes, randomUUID } from "node:crypto";
import { once } from "node:events";
import http from "node:http";
import { buffer } from "node:stream/consumers";

const STORE = "standin";
const LEAST_PART_BYTES = 5 * 1024 * 1024;

const refuse = (status, code, message = code) => Object.assign(new Error(message), { status, code });

/**
 * A private Vercel Blob store on loopback, speaking the protocol of @vercel/blob 2.9. The SDK finds it through
 * `process.env`, so a test file has one at a time. `before(request)` may delay a request, or throw to refuse it.
 */
export async function startBlob({ port = 0 } = {}) {
  const token = `vercel_blob_rw_${STORE}_${randomBytes(15).toString("hex")}`;
  const blobs = new Map<string, Buffer>();
  const uploads = new Map();
  const stand = { token, blobs, requests: [], before: async (_request) => {}, refuse };

  /** What a client token allows, or undefined for the store's own token. */
  function limitsOf(authorization = "") {
    if (authorization === `Bearer ${token}`) return undefined;
    const encoded = authorization.split(`Bearer vercel_blob_client_${STORE}_`)[1] ?? "";
    const [signature, payload = ""] = Buffer.from(encoded, "base64").toString().split(".");
    if (signature !== createHmac("sha256", token).update(payload).digest("hex"))
      throw refuse(403, "forbidden");
    const limits = JSON.parse(Buffer.from(payload, "base64").toString());
    if (limits.validUntil < Date.now()) throw refuse(403, "forbidden", "Token expired");
    return limits;
  }

  const describe = (pathname) => ({
    pathname,
    url: `${origin}/store/${pathname}`,
    downloadUrl: `${origin}/store/${pathname}?download=1`,
    size: blobs.get(pathname).length,
    uploadedAt: new Date(),
  });

  function store(pathname, content, { headers, limits }) {
    if (content.length > limits?.maximumSizeInBytes)
      throw refuse(403, "forbidden", `the file length cannot be greater than ${limits.maximumSizeInBytes}`);
    if (blobs.has(pathname) && !(limits ? limits.allowOverwrite : headers["x-allow-overwrite"] === "1"))
      throw refuse(400, "bad_request", "This blob already exists");
    blobs.set(pathname, content);
    return describe(pathname);
  }

  function multipart(pathname, request) {
    const { headers, body } = request;
    if (headers["x-mpu-action"] === "create") {
      const upload = { key: pathname, uploadId: randomUUID() };
      uploads.set(upload.uploadId, new Map());
      return upload;
    }
    const parts = uploads.get(headers["x-mpu-upload-id"]);
    if (!parts || decodeURIComponent(headers["x-mpu-key"]) !== pathname) throw refuse(404, "not_found");
    if (headers["x-mpu-action"] === "upload") {
      const etag = randomUUID();
      parts.set(`${headers["x-mpu-part-number"]} ${etag}`, body);
      return { etag };
    }
    const chosen = JSON.parse(body)
      .sort((a, b) => a.partNumber - b.partNumber)
      .map(({ partNumber, etag }) => parts.get(`${partNumber} ${etag}`));
    if (chosen.slice(0, -1).some(({ length }) => length < LEAST_PART_BYTES))
      throw refuse(400, "bad_request", "A part is too small");
    uploads.delete(headers["x-mpu-upload-id"]);
    return store(pathname, Buffer.concat(chosen), request);
  }

  function answer(request) {
    const { method, url, headers, limits } = request;
    const pathname = url.searchParams.get("pathname");
    if (limits && !pathname) throw refuse(403, "client_token_not_allowed");
    if (limits && limits.pathname !== pathname)
      throw refuse(403, "forbidden", `"pathname" ${pathname} does not match the token payload`);
    const existing = (name) => {
      if (!blobs.has(name)) throw refuse(404, "not_found");
      return name;
    };
    if (url.pathname.startsWith("/store/")) return blobs.get(existing(url.pathname.slice("/store/".length)));
    if (!headers["x-api-version"] || headers["x-vercel-blob-store-id"] !== STORE)
      throw refuse(400, "bad_request");
    if (pathname && headers["x-vercel-blob-access"] !== "private")
      throw refuse(400, "bad_request", "Cannot use public access on a private store");
    const call = `${method} ${url.pathname}`;
    if (call === "GET /api") return describe(existing(url.searchParams.get("url")));
    if (call === "PUT /api/") return store(pathname, request.body, request);
    if (call === "POST /api/mpu") return multipart(pathname, request);
    if (call !== "POST /api/delete") throw refuse(400, "bad_request", `No such call: ${call}`);
    for (const name of JSON.parse(request.body).urls) blobs.delete(name);
    return null;
  }

  const server = http.createServer(async (incoming, response) => {
    const { method, headers } = incoming;
    response.setHeader("access-control-allow-origin", "*");
    response.setHeader("access-control-allow-methods", "PUT, POST");
    response.setHeader("access-control-allow-headers", headers["access-control-request-headers"] ?? "");
    if (method === "OPTIONS") return response.end();
    try {
      const [url, body] = [new URL(incoming.url, origin), await buffer(incoming)];
      const request = { method, headers, url, body, limits: limitsOf(headers.authorization) };
      const name = url.searchParams.get("pathname") ?? url.pathname;
      stand.requests.push(`${request.limits ? "client " : ""}${method} ${name}`);
      await stand.before(request);
      const reply = answer(request);
      response.end(Buffer.isBuffer(reply) ? reply : JSON.stringify(reply));
    } catch ({ status = 400, code = "bad_request", message }) {
      response.writeHead(status).end(JSON.stringify({ error: { code, message } }));
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  process.env.VERCEL_BLOB_API_URL = `${origin}/api`;

  return Object.assign(stand, {
    env: { BLOB_READ_WRITE_TOKEN: token, VERCEL_BLOB_API_URL: `${origin}/api` },
    async close() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  });
}
