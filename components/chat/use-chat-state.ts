import { useEffect, useRef, useSyncExternalStore } from "react";
import { useWake } from "@/components/browser/use-wake";
import { useEmergencyStop } from "@/components/shell/emergency-stop";
import { useConversations } from "./conversations/conversations";
import type { ChatSession, ChatState } from "./session/chat-session";

/** The title is written a moment after an answer ends. */
const TITLE_CHECKS_MS = [1200, 5000];

/** Follows a session while it is on screen, and keeps the address, the list and the banner in step. */
export function useChatState(session: ChatSession): ChatState {
  const state = useSyncExternalStore(session.subscribe, session.getState, session.getState);
  const { refresh: refreshList } = useConversations();
  const { refresh: refreshStop } = useEmergencyStop();
  const { id, stored, status } = state;

  useEffect(() => {
    session.connect();
    return () => session.disconnect();
  }, [session]);
  useWake(session.connect);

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

  return state;
}
