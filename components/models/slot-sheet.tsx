import { type SubmitEvent, useState } from "react";
import { deleteSlotAction, saveSlotAction } from "@/app/(app)/account/models/actions";
import { useAction } from "@/components/browser/use-action";
import { Button } from "@/components/ui/button";
import { Sheet } from "@/components/ui/sheet";
import { toast } from "@/components/ui/toast";
import type { ProviderView, SlotView } from "@/engine/model/slot";
import { ProviderSelect } from "./provider-select";
import { SlotFields } from "./slot-fields";
import { emptiedSlot } from "./slot-form-values";
import { useSlotForm } from "./use-slot-form";

interface SlotSheetProps {
  slotKey: string;
  /** Absent for a new one. */
  slot: SlotView | undefined;
  providers: ProviderView[];
  onClose(): void;
}

export function SlotSheet({ slotKey, slot, providers, onClose }: SlotSheetProps) {
  const shared = slot?.source === "owner";
  const provider = providers.find(({ id }) => id === slot?.provider) ?? (providers[0] as ProviderView);
  const form = useSlotForm(provider, shared ? undefined : slot);

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    const step = event.nativeEvent.submitter?.dataset.step === "test" ? "test" : "save";
    if ((await form.submit(slotKey, step)) && step === "save") {
      toast("Saved");
      onClose();
    }
  }

  return (
    <Sheet
      open
      onOpenChange={onClose}
      title={slot ? `Slot ${slotKey}` : "Add a model"}
      description={shared && "The owner shares this slot with you. Saving puts your own in its place."}
    >
      <form onSubmit={submit} className="flex flex-col gap-4">
        <ProviderSelect form={form} providers={providers} />
        <SlotFields form={form} />
        <div className="grid grid-cols-2 gap-2">
          <Button
            type="submit"
            data-step="test"
            variant="outline"
            pending={form.busy === "test"}
            disabled={form.busy !== undefined}
          >
            Save and test
          </Button>
          <Button type="submit" pending={form.busy === "save"} disabled={form.busy !== undefined}>
            Save
          </Button>
        </div>
        {form.saved?.source === "own" && <RemoveButton slot={form.saved} onRemoved={onClose} />}
      </form>
    </Sheet>
  );
}

/** Slots a, b and c always exist, so they are emptied instead. */
function RemoveButton({ slot: { slot, provider }, onRemoved }: { slot: SlotView; onRemoved(): void }) {
  const [sure, setSure] = useState(false);
  const { pending, run } = useAction();
  const permanent = ["a", "b", "c"].includes(slot);
  function remove() {
    const emptied = { slot, ...emptiedSlot(provider) };
    void run<unknown>(permanent ? saveSlotAction(emptied) : deleteSlotAction({ slot }), onRemoved);
  }
  return (
    <Button
      variant={sure ? "destructive" : "ghost"}
      size="sm"
      className={sure ? undefined : "text-destructive hover:text-destructive"}
      pending={pending}
      onClick={sure ? remove : () => setSure(true)}
    >
      {sure ? "Tap again to erase its key" : permanent ? "Empty this slot" : "Remove this slot"}
    </Button>
  );
}
