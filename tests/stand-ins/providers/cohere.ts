import { declaredFunctions, readMessages } from "./chat";
import { halves, type Wire } from "./wire";

const event = (type, message) => ({ type, index: 0, delta: { message } });

function callEvents({ id, name, args }) {
  const json = Object.keys(args).length > 0 ? JSON.stringify(args) : "null";
  return [
    event("tool-call-start", { tool_calls: { id, type: "function", function: { name, arguments: "" } } }),
    ...halves(json).map((half) =>
      event("tool-call-delta", { tool_calls: { function: { arguments: half } } }),
    ),
    { type: "tool-call-end" },
  ];
}

export const cohere: Wire = {
  version: "/v2",
  endpoint: /^\/chat$/,
  modelsPath: "/v1/models",
  read: readMessages,
  declared: declaredFunctions,
  events({ text, calls }) {
    const usage = {
      billed_units: { input_tokens: 1000, output_tokens: 50 },
      tokens: { input_tokens: 1700, output_tokens: 80 },
    };
    return {
      opening: [
        { type: "message-start", id: "1" },
        event("content-start", { content: { type: "text", text: "" } }),
        ...halves(text).map((half) => event("content-delta", { content: { text: half } })),
        { type: "content-end", index: 0 },
        ...calls.flatMap(callEvents),
      ],
      closing: [
        { type: "message-end", delta: { finish_reason: calls.length > 0 ? "TOOL_CALL" : "COMPLETE", usage } },
      ],
    };
  },
  error: (_status, message) => ({ id: "1", message }),
  models: (ids) => ({ models: ids.map((name) => ({ name })) }),
};
