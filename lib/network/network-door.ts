import type { Socket } from "node:net";

export interface FetchedPage {
  /** Where the redirects ended. */
  url: string;
  status: number;
  contentType: string;
  body: Uint8Array;
  /** The body was cut at the size limit. */
  truncated: boolean;
}

interface PageRequest {
  method?: "GET" | "POST";
  headers?: Record<string, string>;
  body?: string;
  signal?: AbortSignal;
  /** In place of the door's limit for a page. */
  maxBytes?: number;
}

/**
 * The one way to an address that a user or a model chose. Every hop is checked, and connects to the
 * address that was checked. A refusal is an `AppError`, and nothing was sent.
 */
export interface NetworkDoor {
  /** Follows redirects, within limits on size and time. */
  fetchPage(url: string, request?: PageRequest): Promise<FetchedPage>;
  /** For SDKs: streams without limits, and follows no redirect, so a key stays with its host. */
  fetch: typeof globalThis.fetch;
  /** For the sandbox's proxy. */
  connect(host: string, port: number): Promise<Socket>;
}
