import { done } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { removeFromRegistry, updateRegistry } from "@/lib/model-registry/registry";
import { providerParams, registryData, registryReply } from "@/lib/model-registry/schemas";

export const PATCH = route(
  {
    summary: "Add a provider to your model registry, or change it",
    params: providerParams,
    body: registryData,
    reply: registryReply,
  },
  (caller, { params, body }) => updateRegistry(caller, params.provider, body),
);

export const DELETE = route(
  { summary: "Take a provider out of your model registry", params: providerParams, reply: done },
  (caller, { params }) => removeFromRegistry(caller, params.provider),
);
