import { EventSourceParserStream } from "eventsource-parser/stream";
import { query } from "./database";

/** The slot that a stand-in's request went to, given that `addSlot` names a model after its slot. */
export const slotOf = ({ body }) => body.model;

export const isHubCall = ({ body }) => JSON.stringify(body.messages[0]).includes("one of several AI models");

export const isVerdict = ({ said }) => said.includes("give your own final one");

/** Reads a run's events in the background. */
function hearHub(response: Response) {
  const reader = response.body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  const events = [];
  const ended = (async () => {
    for (let next = await reader.read(); !next.done; next = await reader.read())
      events.push(JSON.parse(next.value.data));
    return events.at(-1)?.run;
  })();
  const written = (id) =>
    events.flatMap((event) => (event.type === "text" && event.id === id ? event.text : [])).join("");
  return { events, ended, written, leave: () => reader.cancel() };
}

/** The hub, as a program would use it. */
export function openHub(server) {
  const post = (json, init = {}) =>
    server.api("/api/hub/run", { json: { pattern: "fan_out", prompt: "Why?", ...json }, ...init });
  return {
    post,
    run: async (json) => (await post(json)).json(),
    stream: async (json) => hearHub(await post(json, { headers: { accept: "text/event-stream" } })),
    follow: async (id) => hearHub(await server.api(`/api/hub/runs/${id}/stream`)),
    read: async (id) => (await server.api(`/api/hub/runs/${id}`)).json(),
    list: async (search = "") => (await (await server.api(`/api/hub/runs?${search}`)).json()).runs,
    goOn: (id, resultId) => server.api(`/api/hub/runs/${id}/continue`, { json: { resultId } }),
    ledger: (id) =>
      query(
        server.databaseUrl,
        `select slot, outcome, cost_micros::int as micros from model_calls where run_id = '${id}' order by slot, created_at`,
      ),
  };
}
