import {
  type APIGatewayBotInfo,
  GatewayCloseCodes,
  GatewayDispatchEvents,
  GatewayOpcodes,
  Routes,
} from "discord-api-types/v10";
import { z } from "zod";
import { SurfaceFault } from "@/engine/surfaces/fault";
import type { BotSetup, Line } from "../bot";
import { holdSocket, type Socket } from "../wire/hold-socket";
import { isOwn, ownUrl } from "../wire/own-hosts";
import { handOn, type Reading } from "../wire/reading";
import { type AskDiscord, badToken, discordHosts } from "./api";
import { type Reader, readDispatch } from "./read-dispatch";
import { readInteraction } from "./read-interaction";

/** Of the 1,000 sessions a day. Past those, Discord resets the token. */
const SPARED_SESSIONS = 100;
/** So many events that came to nothing may be replayed to the next process. */
const UNKEPT_EVENTS = 200;

const frame = z.object({
  op: z.number(),
  d: z.unknown().optional(),
  s: z.number().nullish(),
  t: z.string().nullish(),
});
const hello = z.object({ heartbeat_interval: z.number().positive() });
const ready = z.object({ session_id: z.string(), resume_gateway_url: z.string() });

/** Everything up to `seq` has been heard. */
const keptSession = z.object({ id: z.string(), url: z.string(), seq: z.number(), intents: z.number() });

function faultOfClose(code: number): SurfaceFault | undefined {
  if (code === GatewayCloseCodes.AuthenticationFailed) return badToken();
  if (code === GatewayCloseCodes.DisallowedIntents)
    return new SurfaceFault(
      "unusable",
      "Discord refused the Message Content Intent (4014). Turn it on or off on the Bot page, and a0p will follow.",
    );
  if (code >= GatewayCloseCodes.InvalidShard && code <= GatewayCloseCodes.InvalidIntents)
    return new SurfaceFault("unusable", `Discord refused the way in which a0p connects (${code}).`);
  return undefined;
}

interface Gateway {
  setup: BotSetup;
  ask: AskDiscord;
  reader: Reader;
  intents: number;
  line: Line;
  signal: AbortSignal;
}

/** Gives a function that holds one connection, resuming the session of the one before. */
export function discordGateway({ setup, ask, reader, intents, line, signal }: Gateway): () => Promise<void> {
  const hosts = discordHosts(setup);
  const { token } = setup.values;
  const { data: kept } = keptSession.safeParse(line.kept);
  let session = kept?.intents === intents ? kept : undefined;
  let keptSeq = session?.seq ?? 0;
  let greeted = true;
  let announced = false;

  async function address(): Promise<string> {
    // The session's own host is given up if it did not answer last time.
    if (session && greeted && isOwn(hosts, session.url)) return session.url;
    const { url, session_start_limit: limit } = await ask<APIGatewayBotInfo>((rest) =>
      rest.get(Routes.gatewayBot(), { signal }),
    );
    if (session || limit.remaining > SPARED_SESSIONS) return ownUrl(hosts, url);
    throw new SurfaceFault(
      "wait",
      "The bot has nearly used up Discord's connections for today, so a0p waits for more. Does another program use its token?",
      limit.reset_after,
    );
  }

  function greet(payload: unknown, socket: Socket): void {
    greeted = true;
    socket.keepAlive(hello.safeParse(payload).data?.heartbeat_interval ?? 40_000, () => beat(socket));
    const properties = { os: process.platform, browser: "a0p", device: "a0p" };
    socket.send(
      session
        ? { op: GatewayOpcodes.Resume, d: { token, session_id: session.id, seq: session.seq } }
        : { op: GatewayOpcodes.Identify, d: { token, intents, properties } },
    );
  }

  const beat = (socket: Socket) => socket.send({ op: GatewayOpcodes.Heartbeat, d: session?.seq ?? null });

  /** Discord is told at once, whatever is waiting to be heard: it replays an interaction, but not its 3 s. */
  function takeInteraction(payload: unknown): Reading {
    const { reading, reply } = readInteraction(payload);
    if (reply) {
      const route = Routes.interactionCallback(reply.id, reply.token);
      ask((rest) => rest.post(route, { body: reply.body, auth: false })).catch(() => {});
    }
    return reading;
  }

  function takeDispatch(name: string, payload: unknown, seq: number, socket: Socket): void {
    const isReady = name === GatewayDispatchEvents.Ready;
    const read =
      name === GatewayDispatchEvents.InteractionCreate
        ? takeInteraction(payload)
        : readDispatch(name, payload, reader);
    socket.inOrder(async () => {
      // Before a new session is kept, or the next process would resume it without fetching what was missed.
      if (!announced) await line.connected(!isReady);
      announced = true;
      const begun = isReady ? ready.safeParse(payload).data : undefined;
      if (begun) session = { id: begun.session_id, url: begun.resume_gateway_url, seq, intents };
      const reading = await read;
      await handOn(reading, line);
      if (!session) return;
      session = { ...session, seq: Math.max(seq, session.seq) };
      if (!begun && !reading && seq - keptSeq < UNKEPT_EVENTS) return;
      await line.keep(session);
      keptSeq = seq;
    });
  }

  function forget(socket: Socket): void {
    socket.inOrder(async () => {
      session = undefined;
      await line.keep(null);
    });
  }

  function onFrame(sent: unknown, socket: Socket): void {
    const { op, d, s, t } = frame.safeParse(sent).data ?? {};
    if (op === undefined) line.note("unreadable");
    else if (op === GatewayOpcodes.Dispatch) takeDispatch(t ?? "", d, s ?? 0, socket);
    else if (op === GatewayOpcodes.Hello) greet(d, socket);
    else if (op === GatewayOpcodes.Heartbeat) beat(socket);
    else if (op === GatewayOpcodes.Reconnect)
      socket.end(new SurfaceFault("passing", "Discord asked for a new connection."));
    else if (op === GatewayOpcodes.InvalidSession) {
      if (!d) forget(socket);
      socket.end(new SurfaceFault("passing", "Discord ended the session."));
    }
  }

  function onClose(code: number, socket: Socket): SurfaceFault | undefined {
    if (code === GatewayCloseCodes.InvalidSeq || code === GatewayCloseCodes.SessionTimedOut) forget(socket);
    return faultOfClose(code);
  }

  return async () => {
    const url = `${await address()}?v=10&encoding=json`;
    [greeted, announced] = [false, false];
    return holdSocket({ app: "Discord", url, signal, onFrame, onClose });
  };
}
