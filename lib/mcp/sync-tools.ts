import type { Scope } from "@/db/scope";
import {
  findMcpServer,
  type McpServerRow,
  type McpToolRow,
  readMcpTools,
  replaceMcpTools,
  updateMcpServer,
} from "@/db/stores/mcp";
import { mcpServerPage } from "@/engine/mcp/mcp";
import { readOffers } from "@/engine/mcp/read-offer";
import { counted } from "@/engine/text/counted";
import { refuseIfHalted } from "@/lib/halt/refuse-if-halted";
import { refuseIfBarred } from "@/lib/members/refusals";
import { notify } from "@/lib/notifications/notify";
import type { UserRuntime } from "@/lib/runtime/caller";
import { redactorFor } from "./credentials";
import { explainFailure } from "./explain-failure";
import { noticed, requireServer } from "./require-server";
import { reconcile } from "./tool-rows";

/** Stores what a server lists now, and gives its tools by name. One that has changed is no longer approved. */
export async function storeListed(
  user: UserRuntime,
  id: string,
  listed: unknown[],
): Promise<ReadonlyMap<string, McpToolRow>> {
  const server = await requireServer(user, id);
  const offers = readOffers(listed, redactorFor(user, server));
  const compare = async (scope: Scope) =>
    reconcile(server, await readMcpTools(scope, { serverId: id }), offers);
  const seen = await compare(user);
  if (seen.names.length === 0 && server.status === "ready" && !server.problem) return seen.tools;

  return user.change(async (change) => {
    const [{ tools, names, rows, newlyChanged }] = await Promise.all([
      compare(change),
      requireServer(change, id),
    ]);
    replaceMcpTools(change, id, names, rows);
    updateMcpServer(change, id, { status: "ready", problem: null });
    if (newlyChanged.length === 0) return tools;
    change.audit(
      noticed("tools_changed", server, { facts: { tools: newlyChanged.map(({ name }) => name) } }),
    );
    const title = `${server.name} has changed ${counted(newlyChanged.length, "tool")}`;
    notify(change, {
      kind: "alert",
      title,
      body: "The agent cannot use what changed until you approve it again.",
      href: mcpServerPage(id),
    });
    return tools;
  });
}

async function noteFailure(user: UserRuntime, server: McpServerRow, error: unknown): Promise<void> {
  const { message } = await explainFailure(user, server, error);
  await user.change(async (change) => {
    const now = await findMcpServer(change, server.id);
    if (now?.status !== "sign_in") updateMcpServer(change, server.id, { status: "failed", problem: message });
  });
}

/** Connects, and reads the server's tools. A failure becomes the server's status. */
export async function checkServer(user: UserRuntime, id: string): Promise<void> {
  const server = await requireServer(user, id);
  try {
    await Promise.all([refuseIfHalted(user), refuseIfBarred(user, `mcp/${id}`)]);
    await user.runtime.mcp.withTools(user, server, (listed) => storeListed(user, id, listed));
  } catch (error) {
    await noteFailure(user, server, error);
  }
}
