import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { convertToModelMessages, streamText, type UIMessage } from "ai";
import { announce } from "./child";

// The floor: bare `streamText` behind `node:http`, with no sign-in, storage, tools or audit.
const model = createOpenAICompatible({ name: "bench", baseURL: `${process.argv[2]}/v1`, includeUsage: true })(
  "instant",
);

const server = createServer(async (request, response) => {
  const { message } = (await json(request)) as { message: UIMessage };
  streamText({ model, messages: await convertToModelMessages([message]) }).pipeUIMessageStreamToResponse(
    response,
  );
});
announce(server);
