import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { convertToModelMessages, stepCountIs, streamText, tool, type UIMessage } from "ai";
import { z } from "zod";
import { announce } from "./child";

// The floor: bare `streamText` behind `node:http`, with no sign-in, storage or audit.
const [modelUrl, folder = ""] = process.argv.slice(2);
const model = createOpenAICompatible({ name: "bench", baseURL: `${modelUrl}/v1`, includeUsage: true })(
  "instant",
);

const oneTool = {
  tools: {
    read_file: tool({
      inputSchema: z.object({ path: z.string() }),
      execute: ({ path }) => readFile(join(folder, path), "utf8"),
    }),
  },
  stopWhen: stepCountIs(2),
};

const server = createServer(async (request, response) => {
  const { message } = (await json(request)) as { message: UIMessage };
  const messages = await convertToModelMessages([message]);
  const tools = request.url?.startsWith("/with-tool/") ? oneTool : {};
  streamText({ model, messages, ...tools }).pipeUIMessageStreamToResponse(response);
});
announce(server);
