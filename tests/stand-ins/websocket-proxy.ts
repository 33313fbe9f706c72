import { once } from "node:events";
import { connect } from "node:net";
import { WebSocketServer } from "ws";

/** What a pooler in transaction mode cannot carry: a Query or Parse message that sets state, or names a statement. */
const SESSION_STATE = /(?:Q\0\0..|P\0\0..\0)(?:listen |set (?!local))|pg_advisory_lock\(|P\0\0..a0p_/is;

/** Carries WebSockets to the PostgreSQL at `databaseUrl`, as Neon's proxy does, and notes what its pooler would break. */
export async function startWebSocketProxy(databaseUrl = process.env.A0P_TEST_POSTGRES_URL) {
  const { searchParams, port } = new URL(databaseUrl);
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  const proxy = {
    env: {},
    messages: 0,
    violations: [],
    async stop() {
      for (const socket of server.clients) socket.terminate();
      await new Promise((resolve) => server.close(resolve));
    },
  };
  server.on("connection", (socket) => {
    const postgres = connect(`${searchParams.get("host")}/.s.PGSQL.${port}`);
    socket.on("message", (bytes) => {
      proxy.messages += 1;
      proxy.violations.push(...(SESSION_STATE.exec(bytes.toString("latin1")) ?? []));
      postgres.write(bytes);
    });
    postgres.on("data", (bytes) => socket.send(bytes));
    for (const event of ["close", "error"]) {
      postgres.on(event, () => socket.close());
      socket.on(event, () => postgres.destroy());
    }
  });
  await once(server, "listening");
  proxy.env = { A0P_DATABASE_WS_PROXY: `ws://127.0.0.1:${server.address().port}/v1` };
  return proxy;
}
