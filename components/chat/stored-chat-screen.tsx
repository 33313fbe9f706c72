"use client";

import type { ComponentProps } from "react";
import { ChatScreen } from "./chat-screen";
import { MessageList } from "./messages/message-list";

/** Its messages come drawn, so their code comes with the page: a tap on them before that would be lost. */
export function StoredChatScreen(props: Omit<ComponentProps<typeof ChatScreen>, "List">) {
  return <ChatScreen {...props} List={MessageList} />;
}
