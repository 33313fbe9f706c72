export type DirectRoute = (request: Request) => Promise<Response>;

/** What the launcher, which shares a process with Next but none of its modules, needs from the app. */
export interface ServerHandle {
  /** The path and query of the one-time set-up link, while there is no owner. */
  setupPath: string | undefined;
  /**
   * Route handlers by "METHOD /path" that the launcher may call without going through Next's router.
   * Next serves the same ones wherever there is no launcher.
   */
  directRoutes: ReadonlyMap<string, DirectRoute>;
  /** Lets what is under way come to a good end, while requests are still answered. */
  drain(): Promise<void>;
  /** Hands running turns back to the database and closes every connection. */
  stop(): Promise<void>;
}

const shared = globalThis as { a0pServer?: Promise<ServerHandle> };

export function publishServerHandle(handle: Promise<ServerHandle>): void {
  shared.a0pServer = handle;
}

/** Set once Next has run `instrumentation.ts`. It rejects with an `AppError` if the app cannot start. */
export function serverHandle(): Promise<ServerHandle> | undefined {
  return shared.a0pServer;
}
