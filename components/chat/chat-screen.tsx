"use client";

import dynamic from "next/dynamic";
import { usePathname, useSearchParams } from "next/navigation";
import { useState } from "react";
import { newId } from "@/components/browser/new-id";
import type { PresetChoice } from "@/engine/brain/choice";
import type { ProviderView, SlotView } from "@/engine/model/slot";
import type { ConversationView } from "@/engine/turn/chat-message";
import { Chat } from "./chat";
import { ChatHeader } from "./chat-header";
import { LazyMessageList } from "./messages/lazy-message-list";
import type { WhenBusy } from "./session/chat-server";
import { ChatSession } from "./session/chat-session";
import { httpChatServer } from "./session/http-chat-server";
import { blankConversation } from "./session/transcript";

const FirstRun = dynamic(() => import("@/components/models/first-run").then((module) => module.FirstRun));

interface ChatScreenProps {
  userId: string;
  slots: SlotView[];
  presets: PresetChoice[];
  providers: ProviderView[];
  whenBusy: WhenBusy;
  demo: boolean;
  stored?: ConversationView;
  List?: typeof LazyMessageList;
}

function sessionFor(
  id: string | undefined,
  asked: URLSearchParams,
  stored: ConversationView | undefined,
): ChatSession {
  const blank = {
    ...blankConversation(id ?? newId()),
    projectId: asked.get("project"),
    private: asked.has("private"),
  };
  return new ChatSession(httpChatServer, stored && stored.id === id ? stored : blank, id !== undefined);
}

/**
 * The address decides what is shown, not the route: a new chat takes its `/c/…` address without a
 * navigation, which would close the keyboard and drop the stream.
 */
export function ChatScreen({
  userId,
  slots,
  presets,
  providers,
  whenBusy,
  demo,
  stored,
  List,
}: ChatScreenProps) {
  const addressed = decodeURIComponent(usePathname()).match(/^\/c\/([^/]+)$/)?.[1];
  const asked = useSearchParams();
  const start = JSON.stringify([asked.get("project"), asked.has("private")]);
  const [shown, setShown] = useState(() => ({
    addressed,
    start,
    session: sessionFor(addressed, asked, stored),
  }));

  if (shown.addressed !== addressed || shown.start !== start) {
    const same = addressed === shown.session.getState().id;
    setShown({ addressed, start, session: same ? shown.session : sessionFor(addressed, asked, stored) });
  }

  const ready = slots.filter((slot) => slot.ready);
  if (ready.length === 0 && !addressed) {
    return (
      <main className="flex min-w-0 flex-1 flex-col">
        <ChatHeader />
        <FirstRun providers={providers} slots={slots} />
      </main>
    );
  }
  return (
    <Chat
      key={shown.session.getState().id}
      session={shown.session}
      userId={userId}
      slots={ready}
      presets={presets}
      whenBusy={whenBusy}
      demo={demo}
      List={List ?? LazyMessageList}
      linked={asked.get("m")}
    />
  );
}
