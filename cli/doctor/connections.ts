import { findConnection } from "@/db/stores/connections";
import type { McpServerRow } from "@/db/stores/mcp";
import { SERVICE_NAMES, type Service } from "@/engine/connections/connection";
import { counted } from "@/engine/text/counted";
import { PROVIDERS } from "@/lib/connections/providers";
import { requestTokens, TOKEN_MS } from "@/lib/connections/request-tokens";
import { grants } from "@/lib/connections/sealed";
import { sendWithToken } from "@/lib/connections/send-with-token";
import { explainFailure } from "@/lib/mcp/explain-failure";
import type { UserRuntime } from "@/lib/runtime/caller";
import { about, CHECK_NETWORK, type Finding, reasonOf } from "./finding";

// The owner's own connections. A member's are for that member to test.

export async function checkGrant(owner: UserRuntime, service: Service): Promise<Finding[]> {
  const { runtime } = owner;
  const connection = about(SERVICE_NAMES[service]);
  const row = await findConnection(owner, service);
  if (!row) return [];
  const ended = connection.fail(
    `The grant for ${row.account} has ended.`,
    "Reconnect under Account → Connections.",
  );
  const grant = grants.open(owner, service, row.sealedGrant);
  if (row.ended || !grant) return [ended];
  const works = connection.ok(`It accepts the grant for ${row.account}.`);
  try {
    // Google's refresh token outlives its use. Any other renewal would have to be stored.
    if (service === "google" && grant.refreshToken) {
      const form = { grant_type: "refresh_token", refresh_token: grant.refreshToken };
      return [(await requestTokens(runtime, service, form)) ? works : ended];
    }
    if ((grant.refreshToken || grant.nangoId) && (grant.expiresAt ?? Infinity) < runtime.clock.now())
      return [connection.ok(`The grant for ${row.account} is renewed at its next use, so it was not tried.`)];
    const { url } = PROVIDERS[service].probes(runtime.config.env)[0];
    const request = { url, method: "GET", headers: new Headers(), signal: AbortSignal.timeout(TOKEN_MS) };
    const { status } = await sendWithToken(runtime, service, grant.accessToken, request);
    if (status >= 500) throw new Error(`It answers with HTTP ${status}`);
    return [status === 401 ? ended : works];
  } catch (error) {
    return [connection.fail(reasonOf(error), CHECK_NETWORK)];
  }
}

export async function checkMcpServer(owner: UserRuntime, server: McpServerRow): Promise<Finding> {
  const mcp = about(`MCP ${server.name}`);
  const mend = "Open it under Console → Tools, and mend its address, command or sign-in.";
  if (server.status === "sign_in") return mcp.fail("It needs you to sign in.", mend);
  // Starting a command, or renewing a grant, would change something.
  if (!server.url || server.sealedGrant) {
    if (server.status === "ready") return mcp.ok("It worked when a0p last used it, and was not tried now.");
    return mcp.fail(`It failed when a0p last used it. ${server.problem ?? ""}`, mend);
  }
  try {
    const tools = await owner.runtime.mcp.withTools(owner, server, async (listed) => listed.length);
    return mcp.ok(`It answers, with ${counted(tools, "tool")}.`);
  } catch (error) {
    return mcp.fail((await explainFailure(owner, server, error)).message, mend);
  }
}
