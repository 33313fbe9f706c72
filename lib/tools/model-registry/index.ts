import { z } from "zod";
import type { RegistryEntry } from "@/engine/model/registry";
import { listRegistry, updateRegistry } from "@/lib/model-registry/registry";
import { registryUpdate } from "@/lib/model-registry/schemas";
import { listSlots } from "@/lib/providers/slots";
import { type BuiltInTool, defineTool } from "../context";

function describeEntry({
  provider,
  baseURL,
  requestFormat,
  authHeader,
  streamingFormat,
  models,
  notes,
}: RegistryEntry) {
  return [
    `${provider}: ${baseURL || "any address"}`,
    `  requestFormat ${requestFormat}, authHeader ${authHeader}, streamingFormat ${streamingFormat}`,
    ...(models.length > 0 ? [`  models: ${models.join(", ")}`] : []),
    ...(notes ? [`  notes: ${notes}`] : []),
  ].join("\n");
}

const updateModelRegistry = defineTool({
  name: "update_model_registry",
  description:
    "Add a model provider to the registry, or update its endpoint, models or notes. It is then offered when the user " +
    "adds a model under Account → Models. Never pass an API key. A built-in provider takes only models and notes.",
  input: registryUpdate,
  effect: "engine",
  summarize: ({ provider }) => `Put ${provider} in the model registry`,
  needsConsent: () =>
    "You will be offered this when you add a model. A key and prompts would then go to its address.",
  async run({ provider, data }, { user, conversationId }) {
    const entry = await updateRegistry(user, provider, data, { conversationId });
    return { text: `${describeEntry(entry)}\nTo use it, the user adds a model under Account → Models.` };
  },
});

const listModelRegistry = defineTool({
  name: "list_model_registry",
  description: "List the model registry: all known providers, with their endpoints, formats and models.",
  input: z.object({}),
  effect: "read",
  summarize: () => "List the model registry",
  run: async (_, { user }) => ({ text: (await listRegistry(user)).map(describeEntry).join("\n") }),
});

const listHubConnections = defineTool({
  name: "list_hub_connections",
  description:
    "List the AI models that are connected and ready for the hub or a preset: slots, names and endpoints, no keys.",
  input: z.object({}),
  effect: "read",
  summarize: () => "List the connected models",
  async run(_, { user }) {
    const ready = (await listSlots(user)).filter(({ ready }) => ready);
    return {
      text: ready
        .map(({ slot, label, model, baseUrl }) => `slot ${slot}: ${label}, model ${model}, at ${baseUrl}`)
        .join("\n"),
    };
  },
});

export const modelRegistryTools: readonly BuiltInTool[] = [
  updateModelRegistry,
  listModelRegistry,
  listHubConnections,
];
