import type { Scope } from "@/db/scope";
import { type McpServerRow, type McpToolRow, readMcpServers, readMcpTools } from "@/db/stores/mcp";
import { destinationsIn } from "@/engine/policy/destinations";
import { callMcpTool } from "@/lib/mcp/call-tool";
import { secretsOf } from "@/lib/mcp/credentials";
import type { UserRuntime } from "@/lib/runtime/caller";
import type { BuiltInTool } from "../context";
import { type AddedTools, defineAddedTool } from "./added-tool";

function toTool(user: UserRuntime, server: McpServerRow, row: McpToolRow): BuiltInTool {
  const { name, definition, remoteName, status } = row;
  const onlyReads = row.use === "read";
  const service = {
    target: `${name.slice(`${server.name}__`.length)} on ${server.name}`,
    reason: `This is a tool of the MCP server ${server.name}, and may change things there.`,
  };
  return defineAddedTool(user, {
    name,
    title: `${server.name} ${remoteName}`,
    description: definition.description,
    schema: definition.inputSchema,
    server: server.name,
    capability: `mcp/${server.id}`,
    untrusted: true,
    ownerOnly: !server.url,
    effect: onlyReads ? "read" : "outside",
    isOn: () => server.enabled && status === "approved",
    reach: (args) => ({ service: onlyReads ? undefined : service, destinations: destinationsIn(args) }),
    run: (args, { signal }) => callMcpTool(user, row, args, signal),
  });
}

export async function mcpToolsOf(
  user: UserRuntime,
  scope: Scope,
  { unapproved }: { unapproved?: boolean },
): Promise<AddedTools> {
  const [servers, rows] = await Promise.all([
    readMcpServers(scope),
    readMcpTools(scope, unapproved ? {} : { status: "approved" }),
  ]);
  const offered = rows.filter(({ status }) => status !== "gone");
  return {
    tools: servers.flatMap((server) =>
      offered.filter(({ serverId }) => serverId === server.id).map((row) => toTool(user, server, row)),
    ),
    secrets: servers.flatMap((server) => secretsOf(user, server)),
  };
}
