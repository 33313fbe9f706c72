import type { FileUIPart } from "ai";
import { useCallback, useEffect, useEffectEvent, useRef, useState } from "react";
import { localStore } from "@/components/browser/local-store";
import { newId } from "@/components/browser/new-id";
import type { ChatMessage } from "@/engine/turn/chat-message";
import { textOf } from "../session/transcript";
import {
  beginSend,
  type Draft,
  EMPTY_DRAFT,
  endSend,
  isBlank,
  restoreDraft,
  serializeDraft,
  toMessage,
} from "./draft";

export type DraftControls = ReturnType<typeof useDraft>;

/** What is being written, saved on this device under `key`. When the key changes, the draft moves with it. */
export function useDraft(key: string, messages: ChatMessage[]) {
  const [draft, setDraft] = useState(EMPTY_DRAFT);
  // Saved at once, not in an effect: a send or an upload may end after its chat has left the screen.
  const saved = useRef({ key, draft });

  const change = useCallback((edit: (draft: Draft) => Draft) => {
    saved.current.draft = edit(saved.current.draft);
    localStore.write(saved.current.key, serializeDraft(saved.current.draft));
    setDraft(saved.current.draft);
  }, []);

  const restore = useCallback(
    (message: ChatMessage) =>
      change((current) => ({
        ...current,
        text: [current.text, textOf(message)].filter(Boolean).join("\n\n"),
        files: [...current.files, ...message.parts.filter((part) => part.type === "file")],
      })),
    [change],
  );

  const adopt = useEffectEvent((next: string) => {
    if (next === saved.current.key) {
      const restored = restoreDraft(localStore.read(next), (id) =>
        messages.some((message) => message.id === id),
      );
      change((typed) => (isBlank(typed) ? restored : typed));
    } else {
      localStore.write(saved.current.key, null);
      saved.current.key = next;
      change((moved) => moved);
    }
  });
  useEffect(() => adopt(key), [key]);

  return {
    text: draft.text,
    files: draft.files,
    restore,
    setText: (text: string) => change((current) => ({ ...current, text })),
    addFiles: (files: FileUIPart[]) =>
      change((current) => ({ ...current, files: [...current.files, ...files] })),
    removeFile: (url: string) =>
      change((current) => ({ ...current, files: current.files.filter((file) => file.url !== url) })),
    async send(deliver: (message: ChatMessage) => Promise<boolean>) {
      if (isBlank(saved.current.draft)) return;
      const [cleared, outgoing] = beginSend(saved.current.draft, newId());
      change(() => cleared);
      const delivered = await deliver(toMessage(outgoing));
      change((current) => endSend(current, outgoing, delivered));
    },
  };
}
