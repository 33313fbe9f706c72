"use client";

import { createContext, type ReactNode, use, useEffect, useEffectEvent, useState } from "react";
import { useVisibleInterval } from "@/components/browser/use-visible-interval";

const POLL_MS = 15_000;

const Context = createContext(0);

export const useUnread = () => use(Context);

/** The number of unread notifications: the server's with each page that it draws, and kept fresh in between. */
export function UnreadProvider({ drawn, children }: { drawn: { unread: number }; children: ReactNode }) {
  const [polled, setPolled] = useState<{ unread: number; over: object }>();
  const { unread } = polled?.over === drawn ? polled : drawn;

  // Not a server action, for which the user's own would have to wait.
  async function poll() {
    const response = await fetch("/api/notifications/unread").catch(() => undefined);
    const reply: typeof drawn | undefined = response?.ok
      ? await response.json().catch(() => undefined)
      : undefined;
    if (reply) setPolled({ unread: reply.unread, over: drawn });
  }
  useVisibleInterval(POLL_MS, poll);

  const onPush = useEffectEvent(poll);
  useEffect(() => {
    const listening = new AbortController();
    navigator.serviceWorker?.addEventListener("message", () => onPush(), listening);
    return () => listening.abort();
  }, []);

  return <Context value={unread}>{children}</Context>;
}
