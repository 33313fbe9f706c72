import { z } from "zod";
import { SurfaceFault } from "@/engine/surfaces/fault";
import type { BotSetup, Line } from "../bot";
import { holdSocket, type Socket } from "../wire/hold-socket";
import { ownUrl } from "../wire/own-hosts";
import { handOn } from "../wire/reading";
import { stayConnected, watchToken } from "../wire/stay-connected";
import { slackApi, slackHosts } from "./api";
import type { Reader } from "./read-message";
import { readPayload } from "./read-payload";

const PING_MS = 15_000;

const envelope = z.object({
  type: z.string().catch(""),
  envelope_id: z.string().optional(),
  reason: z.string().optional(),
  payload: z.unknown().optional(),
});

const faultOfGoodbye = (reason?: string) =>
  reason === "link_disabled"
    ? new SurfaceFault("unusable", "Socket Mode is off for the Slack app. Turn it on in the app's settings.")
    : new SurfaceFault("passing", "Slack asked for a new connection.");

function takeFrame(frame: unknown, socket: Socket, reader: Reader, line: Line): void {
  const { data } = envelope.safeParse(frame);
  if (!data) {
    line.note("unreadable");
  } else if (data.type === "hello") {
    socket.keepAlive(PING_MS, socket.ping);
    socket.inOrder(() => line.connected());
  } else if (data.type === "disconnect") {
    const fault = faultOfGoodbye(data.reason);
    socket.inOrder(async () => socket.end(fault));
  } else {
    // Begun at once, so that the look-ups of several messages overlap.
    const reading = readPayload(data.type, data.payload, reader);
    socket.inOrder(async () => {
      await handOn(await reading, line);
      if (data.envelope_id) socket.send({ envelope_id: data.envelope_id });
    });
  }
}

export async function listen(setup: BotSetup, reader: Reader, line: Line, stop: AbortSignal): Promise<void> {
  const over = new AbortController();
  const signal = AbortSignal.any([stop, over.signal]);
  const [ask, askAsApp] = [slackApi(setup, { signal }), slackApi(setup, { signal, token: "appToken" })];
  // A socket outlives the bot's token, because it is opened with the app's.
  const checkToken = () => ask((web) => web.auth.test());
  const watching = watchToken(signal, checkToken);

  const connect = async () => {
    await checkToken();
    if (setup.mode === "webhook") return line.connected().then(() => watching);
    const { url } = await askAsApp((web) => web.apps.connections.open());
    return holdSocket({
      app: "Slack",
      url: ownUrl(slackHosts(setup), url),
      signal,
      onFrame: (frame, socket) => takeFrame(frame, socket, reader, line),
    });
  };
  await Promise.race([stayConnected(line, signal, connect), watching]).finally(() => over.abort());
}
