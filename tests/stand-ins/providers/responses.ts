import { base64In, halves, opaque, type Wire } from "./wire";

const PERPLEXITY_FIELDS = ["model", "input", "instructions", "max_output_tokens", "stream", "tools"];

function read({ input }) {
  const steps = [];
  for (const item of input) {
    if (item.role === "system" || item.role === "developer") continue;
    if (item.type === "function_call_output") steps.push({ result: item.call_id, text: item.output });
    else if (item.role === "user") {
      const images = item.content.flatMap((part) =>
        part.type === "input_image" ? base64In(part.image_url) : [],
      );
      steps.push({ said: item.content.map((part) => part.text ?? "").join(""), images });
    } else {
      if (!steps.at(-1).calls) steps.push({ calls: [] });
      if (item.type === "function_call") steps.at(-1).calls.push(item.call_id);
    }
  }
  return steps;
}

function itemEvents(item, output_index) {
  const place = { item_id: item.id, output_index, content_index: 0 };
  const deltas = halves(item.content?.[0].text ?? "").filter(Boolean);
  const empty = item.type === "message" ? { content: [] } : { arguments: "", encrypted_content: undefined };
  return [
    { type: "response.output_item.added", output_index, item: { ...item, ...empty, status: "in_progress" } },
    ...deltas.map((delta) => ({ type: "response.output_text.delta", ...place, delta })),
    { type: "response.output_item.done", output_index, item },
  ];
}

function events({ text, calls }, issued, charge = {}) {
  const reasoning = { type: "reasoning", id: `rs_${issued.size}`, summary: [], encrypted_content: opaque() };
  issued.set(reasoning.id, reasoning.encrypted_content);
  for (const { id } of calls) issued.set(id, reasoning.id);
  const output = [
    reasoning,
    ...(text
      ? [{ type: "message", id: "msg_1", role: "assistant", content: [{ type: "output_text", text }] }]
      : []),
    ...calls.map(({ id, name, args }) => ({
      type: "function_call",
      id: `fc_${id}`,
      call_id: id,
      name,
      arguments: JSON.stringify(args),
    })),
  ].map((item) => ({ ...item, status: "completed" }));
  const response = { id: "resp_1", object: "response", created_at: 1, model: "stand-in", output: [] };
  const usage = {
    input_tokens: 1000,
    input_tokens_details: { cached_tokens: 400 },
    output_tokens: 50,
    output_tokens_details: { reasoning_tokens: 20 },
    ...charge,
  };
  return {
    opening: [{ type: "response.created", response }, ...output.flatMap(itemEvents)],
    closing: [{ type: "response.completed", response: { ...response, status: "completed", output, usage } }],
  };
}

/** With nothing stored, a call comes back with its encrypted reasoning, and nothing by reference. */
function statelessProblem({ store, include, input }, issued) {
  if (store !== false || !include?.includes("reasoning.encrypted_content"))
    return "This stand-in stores nothing";
  for (const { type, id, call_id, encrypted_content } of input) {
    if (type === "item_reference") return `Item with id '${id}' not found`;
    if (type === "reasoning" && encrypted_content !== issued.get(id))
      return "The content could not be decrypted";
    if (
      type === "function_call" &&
      issued.has(call_id) &&
      !input.some((item) => item.id === issued.get(call_id))
    )
      return "function_call was provided without its required reasoning item";
  }
}

export const openAiResponses: Wire = {
  version: "/v1",
  endpoint: /^\/responses$/,
  read,
  problem: (body, issued) =>
    body.tools?.some(({ strict }) => strict !== false)
      ? "Invalid schema for function: 'required' must include every key"
      : statelessProblem(body, issued),
  declared: ({ tools, tool_choice }) => (tool_choice === "none" ? [] : tools.map(({ name }) => name)),
  events,
  error: (_status, message) => ({
    error: { message, type: "invalid_request_error", param: null, code: null },
  }),
};

export const xai: Wire = {
  ...openAiResponses,
  problem: statelessProblem,
  events: (reply, issued) => events(reply, issued, { cost_in_usd_ticks: 77_770_000 }),
  error: (_status, error) => ({ code: "Client specified an invalid argument", error }),
};

export const perplexity: Wire = {
  ...openAiResponses,
  problem(body) {
    const unknown = Object.keys(body).find((name) => !PERPLEXITY_FIELDS.includes(name));
    if (unknown) return `invalid request body: json: unknown field "${unknown}"`;
    const isKnown = ({ type, id, content }) =>
      /^(message|function_call(_output)?)$/.test(type) &&
      !id &&
      (!Array.isArray(content) || content.every((part) => /^input_(text|image)$/.test(part.type)));
    return !body.input.every(isKnown) && "invalid request body: unknown input item";
  },
  events: (reply, issued) => events(reply, issued, { cost: { currency: "USD", total_cost: 0.004321 } }),
};
