import { halves, opaque, type Wire } from "./wire";

const PLACEHOLDER = "skip_thought_signature_validator";
const STATUS = { 400: "INVALID_ARGUMENT", 404: "NOT_FOUND", 429: "RESOURCE_EXHAUSTED" };
const UNKNOWN_SCHEMA_WORDS = /"(\$schema|\$ref|additionalProperties|exclusiveMinimum|const)":/;

const usageMetadata = {
  promptTokenCount: 900,
  toolUsePromptTokenCount: 100,
  cachedContentTokenCount: 400,
  candidatesTokenCount: 30,
  thoughtsTokenCount: 20,
};
// Gemini reports usage in every chunk, so usage does not show that a stream is whole.
const chunk = (parts, finishReason = undefined) => ({
  candidates: [{ content: { role: "model", parts }, finishReason }],
  usageMetadata,
});

export const gemini: Wire = {
  version: "/v1beta",
  endpoint: /^\/models\/[\w.-]+:streamGenerateContent\?alt=sse$/,
  keyIn: (headers) => headers["x-goog-api-key"],
  read: ({ contents }) =>
    contents.flatMap(({ role, parts }) => {
      if (role === "model") return { calls: parts.flatMap((part) => part.functionCall?.id ?? []) };
      const results = parts.flatMap((part) => part.functionResponse ?? []);
      if (results.length > 0)
        return results.map(({ id, response }) => ({ result: id, text: response.content }));
      return {
        said: parts.map((part) => part.text ?? "").join(""),
        images: parts.flatMap((part) =>
          part.inlineData?.mimeType === "image/png" ? part.inlineData.data : [],
        ),
      };
    }),
  problem({ contents, tools = [] }, issued) {
    if (UNKNOWN_SCHEMA_WORDS.test(JSON.stringify(tools))) return "Unknown name in function_declarations";
    if (contents.some(({ parts }) => parts.length === 0)) return "contents.parts must not be empty";
    for (const { functionCall, thoughtSignature } of contents.flatMap(({ parts }) => parts)) {
      if (!functionCall) continue;
      // The placeholder passes only on a call that another model made.
      const expected = issued.has(functionCall.id) ? issued.get(functionCall.id) : PLACEHOLDER;
      if (thoughtSignature !== expected) return "Function call is missing a thought_signature";
    }
  },
  declared: ({ tools, toolConfig }) =>
    toolConfig?.functionCallingConfig.mode === "NONE"
      ? []
      : tools[0].functionDeclarations.map(({ name }) => name),
  events({ text, calls }, issued) {
    const callChunks = calls.map(({ id, name, args }, index) => {
      // Of parallel calls, only the first is signed.
      issued.set(id, index === 0 ? opaque() : undefined);
      return chunk([{ functionCall: { id, name, args }, thoughtSignature: issued.get(id) }]);
    });
    return {
      opening: [
        chunk([{ text: "Let me think.", thought: true }]),
        ...halves(text).map((half) => chunk([{ text: half }])),
        ...callChunks,
      ],
      closing: [chunk([{ text: "", thoughtSignature: calls.length > 0 ? undefined : opaque() }], "STOP")],
    };
  },
  error: (code, message) => ({ error: { code, message, status: STATUS[code] ?? "UNKNOWN" } }),
  models: (ids) => ({
    models: [
      ...ids.map((id) => ({ name: `models/${id}`, supportedGenerationMethods: ["generateContent"] })),
      { name: "models/embedder", supportedGenerationMethods: ["embedContent"] },
    ],
  }),
};
