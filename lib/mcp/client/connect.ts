import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { SSEClientTransport } from "@modelcontextprotocol/sdk/client/sse.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { z } from "zod";
import type { McpServerRow } from "@/db/stores/mcp";
import { HOUR_MS } from "@/engine/calendar";
import { AppError } from "@/engine/errors";
import { MCP_LIMITS } from "@/engine/mcp/mcp";
import type { UserRuntime } from "@/lib/runtime/caller";
import { codeOf } from "../explain-failure";
import { IMPLEMENTATION } from "../implementation";
import { authorisedFetch } from "./authorised-fetch";
import { boundedFetch, type Fetch } from "./bounded-fetch";
import { planLaunch } from "./launch-plan";
import { startCommand } from "./start-command";

/** A command may have to download itself first. */
const CONNECT_MS = { http: 20_000, stdio: 80_000 };
const LIST_MS = 20_000;
const GOODBYE_MS = 2000;
/** The tool door has the real limit. */
const CALL_MS = 24 * HOUR_MS;
const MOST_PAGES = 50;

// Not the SDK's schemas: with those, one odd tool fails the whole list, and a server's patterns are run on this thread.
const toolPage = z.looseObject({ tools: z.array(z.unknown()), nextCursor: z.string().nullish() });
const anyResult = z.looseObject({});

export interface Connection {
  listTools(signal?: AbortSignal): Promise<unknown[]>;
  callTool(name: string, args: Record<string, unknown>, signal: AbortSignal): Promise<object>;
}

/** Aborting `life` ends the connection, and a connection that ends aborts it, with the reason. */
export interface Life {
  controller: AbortController;
  /** What to wait for after that. */
  endings: Promise<unknown>[];
}

const whenAborted = (signal: AbortSignal, act: () => void) =>
  signal.aborted ? act() : signal.addEventListener("abort", act, { once: true });

/** a0p declares no capabilities, so a server can ask it for no model call, folder or answer of the user's. */
async function open(transport: Transport, { controller, endings }: Life, timeout: number): Promise<Client> {
  const client = new Client(IMPLEMENTATION);
  const { signal } = controller;
  const ended = new Promise<never>((_, reject) => whenAborted(signal, () => reject(signal.reason)));
  const timer = setTimeout(
    () => controller.abort(new AppError("upstream", "It did not answer in time.")),
    timeout,
  );
  try {
    await Promise.race([client.connect(transport, { timeout }), ended]);
  } catch (error) {
    await client.close();
    throw error;
  } finally {
    clearTimeout(timer);
  }
  client.onclose = () => controller.abort(new AppError("upstream", "It closed the connection."));
  whenAborted(signal, () => {
    const goodbye =
      transport instanceof StreamableHTTPClientTransport
        ? transport.terminateSession().catch(() => {})
        : undefined;
    const patience = new Promise((resolve) => setTimeout(resolve, GOODBYE_MS).unref());
    endings.push(Promise.race([goodbye, patience]).then(() => client.close()));
  });
  return client;
}

async function overHttp(user: UserRuntime, id: string, url: URL, life: Life): Promise<Client> {
  let isOpen = false;
  const send = boundedFetch(user.runtime.network, (error) => isOpen && life.controller.abort(error));
  const fetch = authorisedFetch(user, id, send);
  // The list is read before every call, so there is no need to hold a stream open for news of it.
  const withoutListening: Fetch = async (to, init) =>
    init?.method === "GET" && !new Headers(init.headers).has("last-event-id")
      ? new Response(null, { status: 405 })
      : fetch(to, init);
  const client = await open(
    new StreamableHTTPClientTransport(url, { fetch: withoutListening }),
    life,
    CONNECT_MS.http,
  ).catch((error) => {
    if (![400, 404, 405].includes(codeOf(error))) throw error;
    return open(new SSEClientTransport(url, { fetch }), life, CONNECT_MS.http).catch((older) => {
      throw [404, 405].includes(codeOf(older)) ? error : older;
    });
  });
  isOpen = true;
  return client;
}

async function overStdio(user: UserRuntime, server: McpServerRow, life: Life): Promise<Client> {
  const { stdin, stdout, end, ended } = await startCommand(await planLaunch(user, server));
  life.endings.push(ended.then((reason) => life.controller.abort(reason)));
  whenAborted(life.controller.signal, end);
  // Despite its name it only frames messages on two streams. The SDK's client one cannot end a command's children.
  return open(new StdioServerTransport(stdout, stdin), life, CONNECT_MS.stdio);
}

export async function connect(user: UserRuntime, server: McpServerRow, life: Life): Promise<Connection> {
  const client = await (server.url
    ? overHttp(user, server.id, new URL(server.url), life)
    : overStdio(user, server, life));
  /** A connection that broke knows why, and the SDK does not. */
  function fail(error: unknown): never {
    life.controller.signal.throwIfAborted();
    throw error;
  }
  return {
    async listTools(signal) {
      if (!client.getServerCapabilities()?.tools) return [];
      let tools: unknown[] = [];
      let cursor: string | undefined;
      for (let pages = 0; pages < MOST_PAGES; pages++) {
        const page = await client
          .request({ method: "tools/list", params: { cursor } }, toolPage, { signal, timeout: LIST_MS })
          .catch(fail);
        tools = tools.concat(page.tools);
        if (tools.length > MCP_LIMITS.tools || JSON.stringify(tools).length > MCP_LIMITS.listChars) break;
        if (!page.nextCursor) return tools;
        cursor = page.nextCursor;
      }
      throw new AppError(
        "upstream",
        `Its list of tools is too long: a0p reads ${MCP_LIMITS.tools} tools, in ${MCP_LIMITS.listChars / 1e6} million characters.`,
      );
    },
    callTool: (name, args, signal) =>
      client
        .request({ method: "tools/call", params: { name, arguments: args } }, anyResult, {
          signal,
          timeout: CALL_MS,
        })
        .catch(fail),
  };
}
