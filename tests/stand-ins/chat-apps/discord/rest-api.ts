import { generateKeyPairSync } from "node:crypto";
import { DAILY_IDENTIFIES } from "./gateway";
import { signedCall } from "./interactions";
import { broken, checkCommands, createBuckets, discordError, EPHEMERAL } from "./rules";
import { APPLICATION_ID, BOT, onTheWire, SERVER } from "./world";

const MESSAGE_CONTENT_LIMITED = 1 << 19;

async function readBody({ headers, body }) {
  const type = headers["content-type"] ?? "";
  if (!type.startsWith("multipart/")) return { sent: body.length > 0 ? JSON.parse(body) : {} };
  const form = await new Response(body, { headers: { "content-type": type } }).formData();
  const part = form.get("files[0]");
  const file = { name: part.name, bytes: Buffer.from(await part.arrayBuffer()) };
  return { sent: JSON.parse(form.get("payload_json")), file };
}

/** All that Discord answers over HTTP. */
export function discordRestApi(world, posts, interactions) {
  const spend = createBuckets(world);
  const isPublic = ({ flags }) => !(flags & EPHEMERAL);
  const wire = (message) => onTheWire(world, { mentions: [], ...message });

  function channelOf(id) {
    if (!world.channels.has(id)) throw discordError(404, 10003, "Unknown Channel");
    return world.channels.get(id);
  }
  function messageOf(chat, id) {
    const message = channelOf(chat).messages.find((one) => one.id === id && isPublic(one));
    if (!message) throw discordError(404, 10008, "Unknown Message");
    return message;
  }
  /** Five in five seconds, for each channel. */
  async function limited(bucket, chat, work) {
    const headers = spend(bucket, chat, 5, 5000);
    const message = await work();
    return message ? Response.json(wire(message), { headers }) : new Response(null, { status: 204, headers });
  }

  /** Discord takes an address that answers a ping, and refuses one that is wrongly signed. */
  async function setEndpoint(address) {
    const { post } = interactions.webhook;
    if (address && post) {
      const pong = await post(signedCall(world.privateKey, { type: 1 }));
      const forged = await post(signedCall(generateKeyPairSync("ed25519").privateKey, { type: 1 }));
      if (!pong.ok || (await pong.json()).type !== 1 || forged.status !== 401)
        throw discordError(400, 50035, "The specified interactions endpoint url could not be verified.");
    }
    world.endpoint = address;
    return application();
  }
  const application = () => ({
    id: APPLICATION_ID,
    verify_key: world.verifyKey,
    flags: world.readsAll ? MESSAGE_CONTENT_LIMITED : 0,
    interactions_endpoint_url: world.endpoint,
  });

  function list(chat, { before = "9".repeat(20), after = undefined, limit = 50 }) {
    if (limit > 100) throw broken(world, "More than 100 messages were asked for");
    const isWithin = ({ id }) => BigInt(id) < BigInt(before) && BigInt(id) > BigInt(after ?? 0);
    const found = channelOf(chat).messages.filter(isPublic).filter(isWithin);
    return (after ? found.slice(0, limit) : found.slice(-limit)).reverse().map(wire);
  }

  const withToken = {
    "GET /users/@me": () => BOT,
    "GET /applications/@me": application,
    "PATCH /applications/@me": ({ sent }) => setEndpoint(sent.interactions_endpoint_url),
    [`PUT /applications/${APPLICATION_ID}/commands`]({ sent }) {
      checkCommands(world, sent);
      world.commands = sent;
      return sent;
    },
    "GET /gateway/bot": () => ({
      url: world.url.replace("http", "ws"),
      session_start_limit: { remaining: DAILY_IDENTIFIES - world.identifies, reset_after: 3_600_000 },
    }),
    [`GET /guilds/${SERVER.id}`]: () => SERVER,
    "POST /users/@me/channels"({ sent }) {
      if (!world.people.has(sent.recipient_id)) throw discordError(400, 50033, "Invalid Recipient(s)");
      return world.people.get(sent.recipient_id).direct;
    },
    "GET /channels/*": (_, chat) => ({ ...channelOf(chat), messages: undefined }),
    "GET /channels/*/messages": ({ query }, chat) => list(chat, query),
    "POST /channels/*/messages": ({ sent, file }, chat) =>
      limited("post", chat, () => posts.post(channelOf(chat), sent, file)),
    "PATCH /channels/*/messages/*": ({ sent }, chat, id) =>
      limited("edit", chat, () => posts.edit(messageOf(chat, id), sent)),
    "DELETE /channels/*/messages/*": (_, chat, id) =>
      limited("delete", chat, () => {
        const { messages } = channelOf(chat);
        messages.splice(messages.indexOf(messageOf(chat, id)), 1);
      }),
    "POST /channels/*/typing": (_, chat) => void channelOf(chat).typed++,
  };
  const withTicket = {
    "POST /interactions/*/*/callback": ({ sent }, _id, token) => void interactions.callback(token, sent),
    [`POST /webhooks/${APPLICATION_ID}/*`]: async ({ sent }, token) =>
      wire(await interactions.followUp(token, sent)),
    [`GET /webhooks/${APPLICATION_ID}/*/messages/@original`]: (_, token) =>
      wire(interactions.original(token)),
    [`PATCH /webhooks/${APPLICATION_ID}/*/messages/@original`]: async ({ sent }, token) =>
      wire(await interactions.editOriginal(token, sent)),
  };

  function download({ url, headers }) {
    if (headers.authorization) world.violations.push("The token was sent with a download");
    return new Response(world.files.get(url.pathname), { status: world.files.has(url.pathname) ? 200 : 404 });
  }

  return async (call) => {
    if (call.url.pathname.startsWith("/attachments/")) return download(call);
    const asked = `${call.method} ${decodeURIComponent(call.url.pathname).replace("/api/v10", "")}`;
    for (const [route, answer] of Object.entries({ ...withToken, ...withTicket })) {
      const match = new RegExp(`^${route.replaceAll("*", "([^/]+)")}$`).exec(asked);
      if (!match) continue;
      if (route in withToken) {
        if (call.headers.authorization !== `Bot ${world.token}` || world.revoked)
          throw discordError(401, 0, "401: Unauthorized");
        spend("global", "", 50, 1000);
      }
      const query = Object.fromEntries(call.url.searchParams);
      return (
        (await answer({ ...(await readBody(call)), query }, ...match.slice(1))) ??
        new Response(null, { status: 204 })
      );
    }
    throw broken(world, `There is no ${asked}`);
  };
}
