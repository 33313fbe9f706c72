import type { Scope } from "@/db/scope";
import { type CustomToolRow, findCustomTool, readCustomTools } from "@/db/stores/custom-tools";
import { AppError } from "@/engine/errors";
import { destinationsIn } from "@/engine/policy/destinations";
import type { ToolReach } from "@/engine/tools/tool";
import { runHandler } from "@/lib/custom-tools/handlers";
import { signingSecretOf } from "@/lib/hooks/signing-secret";
import type { UserRuntime } from "@/lib/runtime/caller";
import type { BuiltInTool } from "../context";
import { type AddedTools, defineAddedTool } from "./added-tool";

const isInUse = ({ enabled, status }: CustomToolRow) => enabled && status === "approved";

function reachOf({ handler, needsApproval }: CustomToolRow, args: object): ToolReach {
  const target = URL.parse(handler)?.host ?? handler;
  const service = { target, reason: `This tool of yours sends these arguments to ${target}.` };
  return { service: needsApproval ? service : undefined, destinations: destinationsIn(args) };
}

function toTool(user: UserRuntime, row: CustomToolRow): BuiltInTool {
  const { id, name, description, handlerType, handler } = row;
  const isWebhook = handlerType === "webhook";
  return defineAddedTool(user, {
    ...{ name, description, title: name, schema: row.parameters, models: row.targetModels },
    // A script or a template can reach nothing but its arguments.
    effect: isWebhook ? "outside" : "read",
    capability: "custom_tools",
    isOn: ({ customTools }) => customTools && isInUse(row),
    timeLimitMs: () => 90_000,
    reach: isWebhook ? (args) => reachOf(row, args) : undefined,
    async run(args, { turnId, callId, signal }) {
      const now = await findCustomTool(user, id);
      if (!now || !isInUse(now) || now.handler !== handler || now.handlerType !== handlerType)
        throw new AppError(
          "conflict",
          "Not run: the user has just changed, switched off or deleted this tool.",
        );
      const { logs: _, ...result } = await runHandler(now, {
        user,
        args,
        key: `${turnId}/${callId}`,
        signal,
      });
      return result;
    },
  });
}

export async function customToolsOf(user: UserRuntime, scope: Scope): Promise<AddedTools> {
  const rows = await readCustomTools(scope);
  return {
    tools: rows.map((row) => toTool(user, row)),
    secrets: rows.flatMap((row) => signingSecretOf(user, row, "custom-tool") ?? []),
  };
}
