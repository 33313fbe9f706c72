import { useEffect, useRef } from "react";
import { useEmergencyStop } from "@/components/shell/emergency-stop";
import { useConversations } from "./conversations/conversations";
import type { ChatSession, ChatState } from "./session/chat-session";
import { useSession } from "./session/use-session";

/** The title is written a moment after an answer ends. */
const TITLE_CHECKS_MS = [1200, 5000];

/** Follows a session while it is on screen, and keeps the address, the list and the banner in step. */
export function useChatState(session: ChatSession): ChatState {
  const state = useSession(session);
  const { items, linked, refresh: refreshList } = useConversations();
  const { refresh: refreshStop } = useEmergencyStop();
  const { id, stored, status } = state;

  useEffect(() => {
    if (stored && location.pathname === "/") history.replaceState(null, "", `/c/${id}`);
  }, [id, stored]);

  const listed = useRef(stored ? status : undefined);
  useEffect(() => {
    if (!stored || listed.current === status) return;
    listed.current = status;
    void refreshList();
    if (status !== "idle") return;
    if (session.getState().messages.at(-1)?.metadata?.outcome === "stopped") void refreshStop();
    const timers = TITLE_CHECKS_MS.map((ms) => setTimeout(refreshList, ms));
    return () => timers.forEach(clearTimeout);
  }, [session, stored, status, refreshList, refreshStop]);

  // The list is watched, and tells of a message or a decision from a chat app. A running turn is followed anyway.
  const item = linked ? items.find((each) => each.id === id) : undefined;
  const stamp = item && `${item.cursor} ${item.status}`;
  const followed = useRef(stamp);
  useEffect(() => {
    if (followed.current !== stamp && session.getState().status !== "running") session.connect();
    followed.current = stamp;
  }, [session, stamp]);

  return state;
}
