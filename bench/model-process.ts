import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { announce } from "./child";

// An OpenAI-compatible model that answers at once, so that all the time measured is its caller's.
const WORDS =
  "The quick brown fox jumps over the lazy dog and then trots home for a long nap in the sun.".split(/(?= )/);
const chunk = (fields: object) => `data: ${JSON.stringify({ id: "bench", model: "instant", ...fields })}\n\n`;
const ANSWER = [
  ...WORDS.map((content) => chunk({ choices: [{ index: 0, delta: { content } }] })),
  chunk({ choices: [{ index: 0, delta: {}, finish_reason: "stop" }] }),
  chunk({ choices: [], usage: { prompt_tokens: 100, completion_tokens: WORDS.length } }),
  "data: [DONE]\n\n",
].join("");

let lastWithTools = "{}";
let stalled = false;

const server = createServer(async (request, response) => {
  if (request.url === "/last-with-tools") return response.end(lastWithTools);
  const body = await text(request);
  if (body.includes('"tools"')) lastWithTools = body;
  // Never answers the first time that it is asked to stall, which gives a crash something to interrupt.
  if (body.includes("stall once") && !stalled) {
    stalled = true;
    return;
  }
  response.writeHead(200, { "content-type": "text/event-stream" }).end(ANSWER);
});
announce(server);
