import dynamic from "next/dynamic";
import { useMemo, useState } from "react";
import { addPinAction, rateAnswerAction, takeBackAction } from "@/app/(app)/(chat)/actions";
import { callAction } from "@/components/browser/call-action";
import { toast } from "@/components/ui/toast";
import type { PresetChoice } from "@/engine/brain/choice";
import type { SlotView } from "@/engine/model/slot";
import type { ChatMessage } from "@/engine/turn/chat-message";
import type { MessageActions } from "./messages/message-actions";
import type { ChatSession, ChatState } from "./session/chat-session";
import { lastMeasured } from "./session/transcript";

// With a `loading` of its own, a sheet that is on its way does not suspend the page.
const EditSheet = dynamic(async () => (await import("./messages/edit-sheet")).EditSheet, {
  loading: () => null,
});
const RegenerateSheet = dynamic(async () => (await import("./messages/regenerate-sheet")).RegenerateSheet, {
  loading: () => null,
});
const ContextSheet = dynamic(async () => (await import("./context/context-sheet")).ContextSheet, {
  loading: () => null,
});

type OpenSheet = { is: "context" } | { is: "edit" | "regenerate"; message: ChatMessage };

interface Options {
  session: ChatSession;
  state: ChatState;
  slots: SlotView[];
  presets: PresetChoice[];
  slot: string | undefined;
  /** Must keep its identity. */
  regenerate(answerId: string, slot?: string): void;
  /** Must keep its identity. */
  restore(message: ChatMessage): void;
}

/** The controls beside the messages, and the sheet that one of them has opened. */
export function useChatSheets({ session, state, slots, presets, slot, regenerate, restore }: Options) {
  const [open, setOpen] = useState<OpenSheet>();
  const close = () => setOpen(undefined);
  const { id, status, messages, pins, outside: readOnly = false } = state;
  const busy = status !== "idle";
  const asksFirst = slots.length > 1 || busy;

  const actions = useMemo<MessageActions>(
    () => ({
      conversationId: id,
      busy,
      readOnly,
      edit: (message) => setOpen({ is: "edit", message }),
      regenerate: (message) =>
        asksFirst || message.metadata?.preset
          ? setOpen({ is: "regenerate", message })
          : regenerate(message.id),
      showPins: () => setOpen({ is: "context" }),
      async rate({ id: messageId, metadata }, rating) {
        session.showRating(messageId, rating ?? undefined);
        const result = await callAction(rateAnswerAction({ id, messageId, rating }));
        session.showRating(messageId, result.ok ? (rating ?? undefined) : metadata?.rating);
        if (!result.ok) toast.error(result.error.message);
      },
      async switchTo(messageId) {
        const error = await session.switchBranch(messageId);
        if (error) toast.error(error.message);
      },
      async takeBack() {
        const result = await callAction(takeBackAction({ id }));
        if (result.ok) result.data.messages.forEach(restore);
        else toast.error(result.error.message);
        session.connect();
      },
      async pin(message) {
        const result = await callAction(addPinAction({ id, source: { messageId: message.id } }));
        if (!result.ok) return toast.error(result.error.message);
        session.showPins(result.data);
        toast("Pinned. The agent keeps it in view, word for word.");
      },
    }),
    [session, id, busy, readOnly, asksFirst, regenerate, restore],
  );

  const sheet =
    open?.is === "context" ? (
      <ContextSheet
        conversationId={id}
        measured={lastMeasured(messages)}
        pins={pins}
        onPins={session.showPins}
        onClose={close}
      />
    ) : open?.is === "edit" ? (
      <EditSheet
        message={open.message}
        busy={busy}
        onSend={(edited) => session.send(edited, { messageId: open.message.id, slot })}
        onClose={close}
      />
    ) : (
      open && (
        <RegenerateSheet
          slots={slots}
          presets={presets}
          busy={busy}
          onChoose={(chosen) => {
            close();
            regenerate(open.message.id, chosen);
          }}
          onClose={close}
        />
      )
    );
  return { actions, sheet };
}
