import { AsyncLocalStorage } from "node:async_hooks";

/** The request that work is being done for. A turn keeps it after the reply has ended. */
export interface RequestContext {
  id: string;
}

// On `globalThis`, as each bundle has its own modules.
const shared = globalThis as { a0pRequests?: AsyncLocalStorage<RequestContext | undefined> };
shared.a0pRequests ??= new AsyncLocalStorage();
const requests = shared.a0pRequests;

export const currentRequest = () => requests.getStore();
export const withinRequest = <T>(context: RequestContext, work: () => T): T => requests.run(context, work);
/** For work that a request sets going, and that then serves everybody. */
export const outsideRequest = <T>(work: () => T): T => requests.run(undefined, work);
