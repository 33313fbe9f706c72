import { isDeepStrictEqual } from "node:util";
import { halves, opaque, type Wire } from "./wire";

const ofType = (blocks, wanted) => blocks.filter(({ type }) => type === wanted);
const isThought = ({ type }) => type.endsWith("thinking");

function messageProblem({ content }, tools, issued) {
  if (content.length === 0 || ofType(content, "text").some(({ text }) => !text.trim()))
    return "text content blocks must contain non-whitespace text";
  const [use] = ofType(content, "tool_use");
  if (use && !tools) return "tool_use blocks need the tools parameter";
  const expected = use ? (issued.get(use.id) ?? []) : issued.get(content[0].signature);
  if (!isDeepStrictEqual(content.filter(isThought), expected ?? []))
    return "thinking blocks cannot be modified";
}

function blockEvents({ type, ...block }) {
  if (type === "thinking") {
    const deltas = halves(block.thinking).map((thinking) => ({ type: "thinking_delta", thinking }));
    return [{ type, thinking: "" }, ...deltas, { type: "signature_delta", signature: block.signature }];
  }
  if (type === "text")
    return [{ type, text: "" }, ...halves(block.text).map((text) => ({ type: "text_delta", text }))];
  if (type !== "tool_use") return [{ type, ...block }];
  const json = halves(JSON.stringify(block.input));
  return [
    { type, ...block, input: {} },
    ...json.map((partial_json) => ({ type: "input_json_delta", partial_json })),
  ];
}

export const anthropic: Wire = {
  version: "/v1",
  endpoint: /^\/messages$/,
  keyIn: (headers) => headers["anthropic-version"] && headers["x-api-key"],
  read: ({ messages }) =>
    messages.flatMap(({ role, content }) => {
      if (role === "assistant") return { calls: ofType(content, "tool_use").map(({ id }) => id) };
      const results = ofType(content, "tool_result").map((each) => ({
        result: each.tool_use_id,
        text: each.content,
      }));
      if (results.length === content.length) return results;
      const images = ofType(content, "image").map(
        ({ source }) => source.media_type === "image/png" && source.data,
      );
      return [...results, { said: ofType(content, "text").at(-1).text, images }];
    }),
  problem(body, issued) {
    if (JSON.stringify(body).split('"cache_control"').length > 5)
      return "A maximum of 4 blocks with cache_control";
    if (!body.max_tokens || "temperature" in body)
      return "max_tokens is required, and temperature is not allowed";
    return body.messages.map((message) => messageProblem(message, body.tools, issued)).find(Boolean);
  },
  declared: ({ tools, tool_choice }) => (tool_choice?.type === "none" ? [] : tools.map(({ name }) => name)),
  events({ text, calls }, issued) {
    const thoughts = [
      { type: "thinking", thinking: " Let me think.\n\n", signature: opaque() },
      { type: "redacted_thinking", data: opaque() },
      { type: "thinking", thinking: "", signature: opaque() },
    ];
    issued.set(calls[0]?.id ?? thoughts[0].signature, thoughts);
    const blocks = [
      ...thoughts,
      ...(text ? [{ type: "text", text }] : []),
      ...calls.map(({ id, name, args }) => ({ type: "tool_use", id, name, input: args })),
    ];
    const usage = { input_tokens: 500, cache_read_input_tokens: 400, cache_creation_input_tokens: 100 };
    return {
      opening: [
        { type: "message_start", message: { id: "msg_1", role: "assistant", content: [], usage } },
        { type: "ping" },
        ...blocks
          .map(blockEvents)
          .flatMap(([content_block, ...deltas], index) => [
            { type: "content_block_start", index, content_block },
            ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
            { type: "content_block_stop", index },
          ]),
      ],
      closing: [
        {
          type: "message_delta",
          delta: { stop_reason: calls.length > 0 ? "tool_use" : "end_turn" },
          usage: { output_tokens: 50, output_tokens_details: { thinking_tokens: 20 } },
        },
        { type: "message_stop" },
      ],
    };
  },
  error: (status, message) => ({
    type: "error",
    error: { type: status === 429 ? "rate_limit_error" : "invalid_request_error", message },
  }),
};
