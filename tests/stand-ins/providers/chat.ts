import { base64In, halves, opaque, type Wire } from "./wire";

export const readMessages = ({ messages }) =>
  messages.flatMap(({ role, content, tool_calls = [], tool_call_id }) => {
    if (role === "assistant") return { calls: tool_calls.map(({ id }) => id) };
    if (role === "tool") return { result: tool_call_id, text: content };
    if (role !== "user") return [];
    const parts = Array.isArray(content) ? content : [{ text: content }];
    return {
      said: parts.map((part) => part.text ?? "").join(""),
      images: parts.flatMap(({ image_url }) => (image_url ? base64In(image_url.url ?? image_url) : [])),
    };
  });

export const declaredFunctions = ({ tools, tool_choice = "" }) =>
  tool_choice.toLowerCase() === "none" ? [] : tools.map((tool) => tool.function.name);

const callsIn = ({ messages }) => messages.flatMap(({ tool_calls = [] }) => tool_calls);
const chunk = (delta, finish_reason = null) => ({
  id: "chat",
  choices: [{ index: 0, delta, finish_reason }],
});

function events({ text, calls }, extraOf = (_id) => ({})) {
  const usage = {
    prompt_tokens: 1000,
    prompt_tokens_details: { cached_tokens: 400 },
    completion_tokens: 50,
    completion_tokens_details: { reasoning_tokens: 20 },
    total_tokens: 1050,
  };
  const callChunks = calls.flatMap(({ id, name, args }, index) => {
    const [first, rest] = halves(JSON.stringify(args));
    return [
      chunk({
        tool_calls: [{ index, id, type: "function", function: { name, arguments: first }, ...extraOf(id) }],
      }),
      chunk({ tool_calls: [{ index, function: { arguments: rest } }] }),
    ];
  });
  return {
    opening: [
      chunk({ role: "assistant" }),
      ...halves(text).map((content) => chunk({ content })),
      ...callChunks,
    ],
    closing: [{ ...chunk({}, calls.length > 0 ? "tool_calls" : "stop"), usage }],
  };
}

function orderProblem({ messages }, notBeforeUser: string[]) {
  const at = messages.findIndex(
    ({ role }, index) => role === "user" && notBeforeUser.includes(messages[index - 1]?.role),
  );
  return at >= 0 && `Unexpected role 'user' after role '${messages[at - 1].role}'`;
}

export const openAiChat: Wire = {
  version: "/v1",
  endpoint: /^\/chat\/completions$/,
  read: readMessages,
  problem: (body) => "store" in body && 'Unknown name "store"',
  declared: declaredFunctions,
  events: (reply) => events(reply),
  error: (_status, message) => ({
    error: { message, type: "invalid_request_error", param: null, code: null },
  }),
};

export const mistral: Wire = {
  ...openAiChat,
  problem: (body) =>
    callsIn(body).some(({ id }) => !/^[a-z\d]{9}$/i.test(id))
      ? "Tool call id must be a-z, A-Z, 0-9, with a length of 9"
      : orderProblem(body, ["tool"]),
  // Not the shape that its SDK expects, which is how its gateway answers.
  error: (_status, message) => ({ message, request_id: "1" }),
};

/** As strict as two kinds of server: one whose template makes roles alternate, and one in front of Gemini. */
export const compatible: Wire = {
  ...openAiChat,
  problem: (body, issued) =>
    callsIn(body).some(({ id, extra_content }) => extra_content?.google.thought_signature !== issued.get(id))
      ? "Function call is missing a thought_signature"
      : orderProblem(body, ["tool", "user"]),
  events: (reply, issued) =>
    events(reply, (id) => ({
      extra_content: { google: { thought_signature: issued.set(id, opaque()).get(id) } },
    })),
};
