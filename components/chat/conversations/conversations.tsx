"use client";

import { createContext, type ReactNode, use, useCallback, useEffect, useMemo, useState } from "react";
import { listConversationsAction } from "@/app/(app)/(chat)/actions";
import { callAction } from "@/components/browser/call-action";
import { localStore } from "@/components/browser/local-store";
import { useWake } from "@/components/browser/use-wake";
import { toast } from "@/components/ui/toast";
import type { ProjectSummary } from "@/engine/projects/project";
import type { ConversationSummary } from "@/engine/turn/chat-message";
import { draftKey } from "../composer/draft";
import { slotKey } from "../composer/use-slot-choice";
import { CONVERSATIONS_PER_PAGE } from "../page-sizes";

const WATCH_MS = 4000;

const isFull = (page: ConversationSummary[]) => page.length >= CONVERSATIONS_PER_PAGE;

function joined(newer: ConversationSummary[], older: ConversationSummary[]) {
  const ids = new Set(newer.map(({ id }) => id));
  return [...newer, ...older.filter(({ id }) => !ids.has(id))];
}

interface Given {
  userId: string;
  initial: ConversationSummary[];
  projects: ProjectSummary[];
  /** The user has an account in a chat app, so a conversation may begin or move on at any time. */
  linked: boolean;
}

function useConversationPages({ userId, initial, projects, linked }: Given) {
  const [list, setList] = useState({ items: initial, hasMore: isFull(initial) });

  const refresh = useCallback(async () => {
    const result = await callAction(listConversationsAction({}));
    if (!result.ok) return;
    const page = result.data;
    const oldest = isFull(page) ? page.at(-1)?.cursor : undefined;
    setList(({ items, hasMore }) => {
      const older = oldest ? items.filter(({ cursor }) => cursor < oldest) : [];
      return { items: joined(page, older), hasMore: older.length > 0 ? hasMore : isFull(page) };
    });
  }, []);

  const deleted = useCallback(
    (id: string) => {
      for (const keyOf of [draftKey, slotKey]) localStore.write(keyOf(userId, id), null);
      setList((current) => ({ ...current, items: current.items.filter((item) => item.id !== id) }));
    },
    [userId],
  );

  useWake(refresh);
  const watching = linked || list.items.some(({ status }) => status === "running");
  useEffect(() => {
    if (!watching) return;
    const timer = setInterval(() => document.hidden || refresh(), WATCH_MS);
    return () => clearInterval(timer);
  }, [watching, refresh]);

  return useMemo(() => {
    const edit = (change: (items: ConversationSummary[]) => ConversationSummary[]) =>
      setList((current) => ({ ...current, items: change(current.items) }));
    return {
      ...list,
      projects,
      linked,
      refresh,
      async loadMore() {
        const result = await callAction(listConversationsAction({ before: list.items.at(-1)?.cursor }));
        if (!result.ok) return toast.error(result.error.message);
        setList(({ items }) => ({ items: joined(items, result.data), hasMore: isFull(result.data) }));
      },
      renamed: (id: string, title: string) =>
        edit((items) => items.map((item) => (item.id === id ? { ...item, title } : item))),
      moved: (id: string, projectId: string | null) =>
        edit((items) => items.map((item) => (item.id === id ? { ...item, projectId } : item))),
      madePrivate: (id: string, isPrivate: boolean) =>
        edit((items) => items.map((item) => (item.id === id ? { ...item, private: isPrivate } : item))),
      deleted,
    };
  }, [list, projects, linked, refresh, deleted]);
}

const Context = createContext<ReturnType<typeof useConversationPages> | null>(null);

export function ConversationsProvider({ children, ...given }: Given & { children: ReactNode }) {
  return <Context value={useConversationPages(given)}>{children}</Context>;
}

export function useConversations() {
  const value = use(Context);
  if (!value) throw new Error("useConversations needs a ConversationsProvider above it.");
  return value;
}
