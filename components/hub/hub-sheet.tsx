import { useRouter } from "next/navigation";
import { useCallback, useEffect, useMemo, useState } from "react";
import { estimateHubAction, readHubShelfAction, startHubAction } from "@/app/(app)/(chat)/hub/actions";
import { callAction } from "@/components/browser/call-action";
import { newId } from "@/components/browser/new-id";
import { useEstimate } from "@/components/browser/use-estimate";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { EstimateLine } from "@/components/ui/estimate-line";
import { Field } from "@/components/ui/field";
import { Sheet } from "@/components/ui/sheet";
import { Textarea } from "@/components/ui/textarea";
import { toast } from "@/components/ui/toast";
import { HUB_LIMITS } from "@/engine/hub/patterns";
import type { HubRunSummary, SavedLineUp } from "@/engine/hub/views";
import type { SlotView } from "@/engine/model/slot";
import { counted } from "@/engine/text/counted";
import { runPage } from "./addresses";
import { LineUpFields } from "./line-up-fields";
import { RunRows } from "./run-rows";
import { LineUpChips, LineUpKeeper } from "./saved-line-ups";
import { useLineUp } from "./use-line-up";
import { describeEstimate } from "./wording";

export interface HubSheetProps {
  userId: string;
  /** Those that can be called. */
  slots: SlotView[];
  /** What is being written in the composer is the question. */
  draft: { text: string; files: readonly unknown[]; setText(text: string): void };
  /** The conversation that the run begins in, or what a new one would be. */
  place: { conversationId?: string; projectId?: string | null; private?: boolean };
  onClose(): void;
}

/** The user's saved line-ups, and the conversation's earlier runs. */
function useShelf(conversationId: string | undefined) {
  const [shelf, setShelf] = useState<{ lineUps: SavedLineUp[]; runs: HubRunSummary[] }>({
    lineUps: [],
    runs: [],
  });
  const refresh = useCallback(async () => {
    const result = await callAction(readHubShelfAction({ conversationId }));
    if (result.ok) setShelf(result.data);
    else toast.error(result.error.message);
  }, [conversationId]);
  useEffect(() => void refresh(), [refresh]);
  return { ...shelf, refresh };
}

export function HubSheet({ userId, slots, draft, place, onClose }: HubSheetProps) {
  const router = useRouter();
  const { conversationId, projectId, private: isPrivate } = place;
  const { lineUps, runs, refresh } = useShelf(conversationId);
  const [lineUp, setLineUp] = useLineUp(userId, slots);
  const [pending, setPending] = useState(false);
  const prompt = draft.text;
  // One id for each set of choices, so that a second tap after a lost reply pays for nothing more.
  const request = useMemo(
    () => ({ ...lineUp, prompt, conversationId, projectId, private: isPrivate, requestId: newId() }),
    [lineUp, prompt, conversationId, projectId, isPrivate],
  );
  const { estimate, retry } = useEstimate(estimateHubAction, request);
  const [refusal, setRefusal] = useState<{ request: unknown; message: string }>();

  async function start() {
    setPending(true);
    const result = await callAction(startHubAction(request));
    if (!result.ok) {
      setPending(false);
      return setRefusal({ request, message: result.error.message });
    }
    draft.setText("");
    router.push(runPage(result.data.id));
  }

  const help = [
    conversationId && `The models also see the last ${HUB_LIMITS.historyMessages} messages here.`,
    draft.files.length > 0 && "Attached files are not sent to the hub.",
  ].filter(Boolean);

  return (
    <Sheet open onOpenChange={onClose} title="Ask several models" className="pb-0">
      <div className="flex flex-col gap-4">
        {runs.length > 0 && (
          <Disclosure
            summary={`${counted(runs.length, "earlier run")} in this conversation`}
            className="-mt-2"
          >
            <RunRows runs={runs} />
          </Disclosure>
        )}
        <Field label="Question" help={help.join(" ")}>
          <Textarea
            dir="auto"
            className="max-h-40 min-h-18"
            value={prompt}
            onChange={({ target }) => draft.setText(target.value)}
          />
        </Field>
        <LineUpChips saved={lineUps} onPick={setLineUp} />
        <LineUpFields lineUp={lineUp} slots={slots} onChange={setLineUp} />
        <LineUpKeeper lineUp={lineUp} saved={lineUps} onChanged={refresh} />
      </div>
      <div className="-mx-5 sticky bottom-0 mt-2 flex flex-col gap-2 border-t bg-card px-5 pt-3 pb-[max(1rem,env(safe-area-inset-bottom))]">
        {refusal?.request === request ? (
          <Alert variant="destructive">{refusal.message}</Alert>
        ) : (
          <EstimateLine estimate={estimate} describe={describeEstimate} retry={retry} />
        )}
        <Button disabled={!estimate?.ok || !prompt.trim()} pending={pending} onClick={start}>
          Start
        </Button>
      </div>
    </Sheet>
  );
}
