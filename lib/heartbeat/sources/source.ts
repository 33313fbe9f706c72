import type { z } from "zod";
import { DAY_MS } from "@/engine/calendar";
import { AppError } from "@/engine/errors";
import type { Finding } from "@/engine/heartbeat/finding";
import type { FetchedPage } from "@/lib/network/network-door";
import type { SearchContext } from "@/lib/tools/web/search-result";

export interface Inquiry extends SearchContext {
  topic: string;
  /** Milliseconds since 1970. */
  now: number;
  /** When this topic was last searched for, if ever. */
  since: number | undefined;
}

export interface Searched {
  findings: Finding[];
  /** What was weaker than usual. */
  notices?: string[];
}

export type Source = (inquiry: Inquiry) => Promise<Searched>;

export const daysBefore = (now: number, days: number) => new Date(now - days * DAY_MS);

export function addressOf(root: string, path: string, query: Record<string, string>): string {
  return `${root.replace(/\/+$/, "")}${path}?${new URLSearchParams(query)}`;
}

export function bearer(name: string, token: string | undefined): Record<string, string> {
  if (!token?.trim()) return {};
  if (!/^[!-~]+$/.test(token.trim()))
    throw new AppError("invalid", `${name} holds characters that no token has.`);
  return { authorization: `Bearer ${token.trim()}` };
}

/** Only a service's own fault is tried again at once. Anything else waits for the task's next run, which backs off. */
export function readReply<Reply>(
  service: string,
  { status, body }: FetchedPage,
  schema: z.ZodType<Reply>,
): Reply {
  const answered = `${service} answered HTTP ${status}`;
  if (status === 401) throw new AppError("forbidden", `${answered}: its token is wrong, or has expired.`);
  if ([402, 403, 429].includes(status))
    throw new AppError("rate_limited", `${answered}: a limit is reached, or the token may not search.`);
  if (status !== 200) throw new AppError(status >= 500 ? "upstream" : "invalid", `${answered}.`);
  try {
    return schema.parse(JSON.parse(new TextDecoder().decode(body)));
  } catch {
    throw new AppError("invalid", `${service} sent a reply that could not be read.`);
  }
}
