import pg from "pg";

const NAMED_STATEMENTS = 500;

/**
 * Gives each distinct query a name, so that a connection parses and plans it once. Queries are built
 * from a fixed set of shapes; the bound only guards against one that is not.
 */
function withNamedStatements(most: number): typeof pg.Client {
  const names = new Map<string, string>();
  const nameOf = (text: string) => {
    if (!names.has(text) && names.size < most) names.set(text, `a0p_${names.size}`);
    return names.get(text);
  };
  return class extends pg.Client {
    override query(...args: unknown[]): never {
      const [config, values] = args as [pg.QueryConfig | string, unknown];
      const hasValues = Array.isArray(values) && values.length > 0;
      if (typeof config === "object" && hasValues) args[0] = { ...config, name: nameOf(config.text) };
      // Statements sent in one tick leave in one packet.
      const socket = this.connection.stream;
      socket.cork();
      process.nextTick(() => socket.uncork());
      return Reflect.apply(super.query, this, args) as never;
    }
  };
}

export type OpenPool = (connectionString: string, size: number, onError: (error: Error) => void) => pg.Pool;

/** Behind a pooler, the next transaction may get a connection that knows none of the names. */
export const createPoolBehindPooler: OpenPool = (url, size, onError) => createPool(url, size, onError, 0);

export function createPool(
  connectionString: string,
  size: number,
  onError: (error: Error) => void,
  namedStatements = NAMED_STATEMENTS,
): pg.Pool {
  const pool = new pg.Pool({
    connectionString,
    max: size,
    Client: withNamedStatements(namedStatements),
    // Lets a transaction send several statements in one round trip.
    pipeline: true,
    connectionTimeoutMillis: 10_000,
    idleTimeoutMillis: 60_000,
  });
  return watched(pool, onError);
}

export function watched(pool: pg.Pool, onError: (error: Error) => void): pg.Pool {
  pool.on("error", (error) => pool.ending || onError(error));
  // The pool listens to idle connections only. One in use reports through its queries, and must not throw.
  pool.on("connect", (client) => client.on("error", () => {}));
  return pool;
}
