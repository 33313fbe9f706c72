import { useCallback, useEffect, useState } from "react";
import { newId } from "@/components/browser/new-id";
import { HubButton } from "@/components/hub/hub-button";
import { useEmergencyStop } from "@/components/shell/emergency-stop";
import { Loading } from "@/components/shell/loading";
import { NotFound } from "@/components/shell/not-found";
import { toast } from "@/components/ui/toast";
import type { PresetChoice } from "@/engine/brain/choice";
import type { ErrorBody } from "@/engine/errors";
import type { SlotView } from "@/engine/model/slot";
import type { ChatMessage } from "@/engine/turn/chat-message";
import { ChatHeader } from "./chat-header";
import { BusyChoice } from "./composer/busy-choice";
import { Composer } from "./composer/composer";
import { draftKey, isBlank } from "./composer/draft";
import { FetchedNote } from "./composer/fetched-note";
import { RoomNote } from "./composer/room-note";
import { SendProblem } from "./composer/send-problem";
import { SlotPicker } from "./composer/slot-picker";
import { useDraft } from "./composer/use-draft";
import { useSlotChoice } from "./composer/use-slot-choice";
import { ContextMeter } from "./context/context-meter";
import { useConversations } from "./conversations/conversations";
import { loadMarkdown } from "./markdown/prose";
import { type LazyMessageList, loadMessageList } from "./messages/lazy-message-list";
import { MessageActionsContext } from "./messages/message-actions";
import type { WhenBusy } from "./session/chat-server";
import type { ChatSession } from "./session/chat-session";
import { loadAnswerReader } from "./session/http-chat-server";
import { lastMeasured } from "./session/transcript";
import { useChatSheets } from "./use-chat-sheets";
import { useChatState } from "./use-chat-state";
import { Welcome } from "./welcome";

const PRELOAD_AFTER_MS = 500;

interface ChatProps {
  session: ChatSession;
  userId: string;
  /** Those that can take a turn. */
  slots: SlotView[];
  presets: PresetChoice[];
  /** The user's setting, which one message can depart from. */
  whenBusy: WhenBusy;
  demo: boolean;
  /** The message that the address points to. */
  linked: string | null;
  List: typeof LazyMessageList;
}

export function Chat({ session, userId, slots, presets, whenBusy: usually, demo, linked, List }: ChatProps) {
  const state = useChatState(session);
  const { id, stored, status, messages } = state;
  const draft = useDraft(draftKey(userId, stored ? id : undefined), messages);
  const [slot, chooseSlot] = useSlotChoice(userId, stored ? id : undefined, slots, { presets, messages });
  const [whenBusy, setWhenBusy] = useState(usually);
  const [problem, setProblem] = useState<ErrorBody>();
  const emergencyStop = useEmergencyStop();
  const { items, projects, deleted } = useConversations();
  const { title, projectId, private: isPrivate } = items.find((item) => item.id === id) ?? state;
  const busy = status !== "idle";

  const deletedElsewhere = state.lost?.code === "not_found";
  useEffect(() => {
    if (deletedElsewhere) deleted(id);
  }, [deletedElsewhere, deleted, id]);

  // What an answer needs arrives while the question is being typed. If it cannot, using it tries again.
  useEffect(() => {
    const timer = setTimeout(
      () => Promise.allSettled([loadMessageList(), loadAnswerReader(), loadMarkdown()]),
      PRELOAD_AFTER_MS,
    );
    return () => clearTimeout(timer);
  }, []);

  useEffect(() => {
    if (!title) return;
    const shown = `${title} · a0p`;
    document.title = shown;
    return () => {
      if (document.title === shown) document.title = "a0p";
    };
  }, [title]);

  async function send(message: ChatMessage): Promise<boolean> {
    setProblem(undefined);
    const error = await session.send(message, { slot: slot?.slot, whenBusy });
    setProblem(error);
    if (!error) setWhenBusy(usually);
    return !error;
  }

  const regenerate = useCallback(
    (answerId: string, withSlot?: string) => void session.regenerate(answerId, withSlot).then(setProblem),
    [session],
  );
  const { actions, sheet } = useChatSheets({
    session,
    state,
    slots,
    presets,
    slot: slot?.slot,
    regenerate,
    restore: draft.restore,
  });

  const { refresh: refreshStop } = emergencyStop;
  useEffect(() => {
    if (problem?.code === "emergency_stop") void refreshStop();
  }, [problem, refreshStop]);

  const say = (text: string) => void send({ id: newId(), role: "user", parts: [{ type: "text", text }] });

  async function stop() {
    const error = await session.stop();
    if (error) toast.error(error.message);
  }

  if (deletedElsewhere) return <NotFound what="conversation" />;
  const resumed = problem?.code === "emergency_stop" && !emergencyStop.stopped;
  return (
    <main className="flex min-w-0 flex-1 flex-col">
      <ChatHeader
        conversation={stored ? { id, title } : undefined}
        project={projects.find((project) => project.id === projectId)}
        privacy={{ isPrivate, onChanged: session.showPrivacy }}
      />
      {messages.length > 0 ? (
        <MessageActionsContext value={actions}>
          <List
            session={session}
            state={state}
            linked={linked}
            onSay={say}
            onRetry={(answerId) => regenerate(answerId, slot?.slot)}
          />
        </MessageActionsContext>
      ) : stored ? (
        <Loading />
      ) : (
        <Welcome demo={demo} isPrivate={isPrivate} onSay={say} />
      )}
      <div className="mx-auto w-full max-w-3xl shrink-0 px-2.5 pb-2.5 md:px-4 md:pb-4">
        {state.room && <RoomNote room={state.room} />}
        <SendProblem error={state.lost ?? (resumed ? undefined : problem)} />
        {busy && !isBlank(draft) && <BusyChoice chosen={whenBusy} onChoose={setWhenBusy} />}
        {state.outside ? (
          <FetchedNote />
        ) : (
          <Composer draft={draft} busy={busy} onSend={() => draft.send(send)} onStop={stop}>
            <SlotPicker
              slots={slots}
              presets={presets}
              presetId={state.presetId}
              chosen={slot}
              onChoose={chooseSlot}
            />
            <HubButton
              userId={userId}
              slots={slots}
              draft={draft}
              place={stored ? { conversationId: id } : { projectId, private: isPrivate }}
            />
            {stored && <ContextMeter context={lastMeasured(messages)?.context} onOpen={actions.showPins} />}
          </Composer>
        )}
      </div>
      {sheet}
    </main>
  );
}
