import { createServer, type ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { announce } from "./child";
import { DRIP, STALL, toolAskedFor } from "./cues";

// An OpenAI-compatible model that answers at once, so that all the time measured is its caller's.
const WORDS =
  "The quick brown fox jumps over the lazy dog and then trots home for a long nap in the sun.".split(/(?= )/);
const DRIP_MS = 200;
const usage = { prompt_tokens: 100, completion_tokens: WORDS.length, total_tokens: 100 + WORDS.length };

const chunk = (fields: object) => `data: ${JSON.stringify({ id: "bench", model: "instant", ...fields })}\n\n`;
const delta = (delta: object) => chunk({ choices: [{ index: 0, delta }] });
const ending = (finish_reason: string) =>
  `${chunk({ choices: [{ index: 0, delta: {}, finish_reason }] })}${chunk({ choices: [], usage })}data: [DONE]\n\n`;
const ANSWER = WORDS.map((content) => delta({ content })).join("") + ending("stop");

const seen = { requests: 0, lastWithTools: {}, lastResult: "" };
const dripping = new Set<ServerResponse>();
let stalled = false;
let dripped = 0;

setInterval(() => {
  for (const response of dripping) response.write(delta({ content: WORDS[dripped % WORDS.length] }));
  dripped++;
}, DRIP_MS);

function endDrips(): void {
  for (const response of dripping) response.end(ending("stop"));
  dripping.clear();
}

const server = createServer(async (request, response) => {
  const json = (body: object) =>
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(body));
  const stream = () => response.writeHead(200, { "content-type": "text/event-stream" });
  if (request.url === "/end-drips") endDrips();
  if (request.url === "/forget") seen.lastWithTools = {};
  if (request.url?.endsWith("/models")) return json({ object: "list", data: [{ id: "instant" }] });
  if (request.method === "GET") return json(seen);

  const body = JSON.parse(await text(request));
  const last = body.messages?.at(-1);
  const said = typeof last?.content === "string" ? last.content : (last?.content?.at?.(-1)?.text ?? "");
  seen.requests++;
  if (last?.role === "tool") seen.lastResult = said;
  if (body.tools) seen.lastWithTools = body;
  const cue = last?.role === "user" ? said : "";

  // Never answers the first time that it is asked to stall, which gives a crash something to interrupt.
  if (cue.endsWith(STALL) && !stalled) {
    stalled = true;
    return;
  }
  const call = body.tools && toolAskedFor(cue);
  const tool_calls = call && [{ index: 0, id: `call_${seen.requests}`, type: "function", function: call }];
  if (!body.stream) {
    const message = { role: "assistant", content: call ? null : WORDS.join(""), tool_calls };
    const choice = { index: 0, message, finish_reason: call ? "tool_calls" : "stop" };
    return json({ id: "bench", object: "chat.completion", model: "instant", choices: [choice], usage });
  }
  if (call) return stream().end(delta({ tool_calls }) + ending("tool_calls"));
  if (!cue.endsWith(DRIP)) return stream().end(ANSWER);
  dripping.add(stream());
  response.on("close", () => dripping.delete(response));
});
announce(server, Number(process.argv[2] ?? 0));
