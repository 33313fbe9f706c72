import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { BOT } from "./world";

const OPS = { dispatch: 0, heartbeat: 1, identify: 2, resume: 6, invalid: 9, hello: 10, heartbeatAck: 11 };
const MESSAGE_CONTENT = 1 << 15;
export const DAILY_IDENTIFIES = 1000;

const send = (socket, frame) => socket.send(JSON.stringify(frame));
const isOpen = ({ socket }) => socket?.readyState === 1;

/** A session keeps its events, and replays them after the number that a resume names. Without one, they are lost. */
export function discordGateway(world) {
  const sessions = new Map();
  const held = [];
  const live = () => [...sessions.values()].filter(isOpen);

  function transmit(session, event) {
    send(session.socket, { op: OPS.dispatch, t: event.name, s: event.seq, d: event.payload });
    event.onSent?.();
  }
  function append(session, name, payload, onSent = undefined) {
    const event = { name, payload, onSent, seq: session.events.length + 1 };
    session.events.push(event);
    if (isOpen(session)) transmit(session, event);
  }

  function identify(socket, { intents }) {
    if (intents & MESSAGE_CONTENT && !world.readsAll) return socket.close(4014);
    if (++world.identifies > DAILY_IDENTIFIES) {
      world.violations.push("More than 1,000 identifies in a day reset the token");
      world.revoked = true;
      return socket.close(4004);
    }
    const session = { id: randomUUID(), socket, intents, events: [] };
    sessions.set(session.id, session);
    const resume_gateway_url = `${world.url.replace("http", "ws")}/resume`;
    append(session, "READY", { session_id: session.id, resume_gateway_url, user: BOT });
    append(session, "GUILD_CREATE", {});
  }

  function resume(socket, { session_id, seq }) {
    const session = sessions.get(session_id);
    if (!session) return send(socket, { op: OPS.invalid, d: false });
    if (seq > session.events.length) return socket.close(4007);
    session.socket?.terminate();
    session.socket = socket;
    for (const event of session.events.slice(seq)) if (event.name !== "RESUMED") transmit(session, event);
    append(session, "RESUMED", {});
  }

  const gateway = {
    heartbeatMs: 41_250,
    /** It answers no heartbeat, as on a line that has died. */
    mute: false,
    accept(socket, url) {
      if (url.searchParams.get("v") !== "10") return socket.close(4012);
      send(socket, { op: OPS.hello, d: { heartbeat_interval: gateway.heartbeatMs } });
      const sessionOf = () => [...sessions.values()].find((session) => session.socket === socket);
      socket.on("message", (data) => {
        const { op, d } = JSON.parse(data);
        if (op === OPS.heartbeat) {
          Object.assign(sessionOf() ?? {}, { reported: d });
          return gateway.mute || send(socket, { op: OPS.heartbeatAck });
        }
        if (d.token !== world.token || world.revoked) return socket.close(4004);
        (op === OPS.identify ? identify : resume)(socket, d);
        if (live().length > 0) for (const event of held.splice(0)) gateway.dispatchOnceConnected(...event);
      });
      socket.on("close", (code) => [1000, 1001].includes(code) && sessions.delete(sessionOf()?.id));
    },
    /** `payloadFor` is told whether the session may read all messages. Gives whether any session has it. */
    dispatch(name, payloadFor, { intent = 0, onSent = undefined } = {}) {
      const listening = [...sessions.values()].filter(({ intents }) => (intents & intent) === intent);
      for (const session of listening)
        append(session, name, payloadFor(Boolean(session.intents & MESSAGE_CONTENT)), onSent);
      return listening.length > 0;
    },
    /** A person whose command finds the bot away tries again later. */
    dispatchOnceConnected(name, payload, onSent) {
      if (live().length > 0) gateway.dispatch(name, () => payload, { onSent });
      else held.push([name, payload, onSent]);
    },
    sendFrame(frame: string) {
      for (const { socket } of live()) socket.send(frame);
    },
    endSessions() {
      for (const session of sessions.values()) {
        session.socket.terminate();
        for (const { name, onSent } of session.events) if (name !== "INTERACTION_CREATE") onSent?.();
      }
      sessions.clear();
    },
    /** Asks for heartbeats until each connection's names its last event. */
    async caughtUp() {
      while (live().some(({ reported, events }) => reported !== events.length)) {
        gateway.sendFrame(JSON.stringify({ op: OPS.heartbeat }));
        await setTimeout(3);
      }
    },
  };
  return gateway;
}
