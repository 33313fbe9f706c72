/**
 * A fetch that follows no redirect, and ends after `ms`, its body included, or when `init.signal` aborts.
 * `AbortSignal.any` would not do: in Node 20 its time limit can be collected before it has passed.
 */
export function fetchWithin(
  ms: number,
  url: string | URL,
  { signal, ...init }: RequestInit,
): Promise<Response> {
  const call = new AbortController();
  const stop = () => call.abort(signal?.reason);
  const deadline = AbortSignal.timeout(ms);
  deadline.addEventListener("abort", () => {
    signal?.removeEventListener("abort", stop);
    call.abort(deadline.reason);
  });
  signal?.addEventListener("abort", stop);
  if (signal?.aborted) stop();
  return fetch(url, { redirect: "manual", ...init, signal: call.signal });
}
