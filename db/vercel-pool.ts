import { VercelClient, VercelPool } from "@vercel/postgres";
import type pg from "pg";
import { type OpenPool, watched } from "./pool";

/** A frozen function cannot close what it has left idle, so it leaves little. */
const IDLE_MS = 5000;

/** For a WebSocket proxy of one's own. The driver's shortcuts in connecting work only with Neon's. */
function behind(proxy: URL) {
  return class extends VercelClient {
    constructor(config: ConstructorParameters<typeof VercelClient>[0]) {
      super(config);
      Object.assign(this.neonConfig, {
        wsProxy: (host: string, port: number) => `${proxy.host}${proxy.pathname}?address=${host}:${port}`,
        useSecureWebSocket: proxy.protocol === "wss:",
        pipelineTLS: false,
        pipelineConnect: false,
      });
    }
  };
}

/** The same stores over WebSockets. Statements are neither named nor pipelined, so each is a round trip. */
export const vercelPools =
  (wsProxy?: string): OpenPool =>
  (connectionString, size, onError) => {
    const pool = new VercelPool({
      connectionString,
      max: size,
      connectionTimeoutMillis: 10_000,
      idleTimeoutMillis: IDLE_MS,
    });
    if (wsProxy) pool.Client = behind(new URL(wsProxy));
    // It is a copy of pg's pool, with types of its own.
    return watched(pool as unknown as pg.Pool, onError);
  };
