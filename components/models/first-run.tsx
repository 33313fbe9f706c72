import { useRouter } from "next/navigation";
import { type SubmitEvent, useTransition } from "react";
import { Button } from "@/components/ui/button";
import { Logo } from "@/components/ui/logo";
import type { ProviderView, SlotView } from "@/engine/model/slot";
import { ProviderSelect } from "./provider-select";
import { SlotFields } from "./slot-fields";
import { useSlotForm } from "./use-slot-form";

interface FirstRunProps {
  /** The first two are offered by name. */
  providers: ProviderView[];
  slots: SlotView[];
}

export function FirstRun({ providers, slots }: FirstRunProps) {
  const [first, second, ...others] = providers as [
    ProviderView,
    ProviderView,
    ProviderView,
    ...ProviderView[],
  ];
  const router = useRouter();
  const [opening, startOpening] = useTransition();
  const form = useSlotForm(first);
  const { provider } = form.values;
  const other = provider.id !== first.id && provider.id !== second.id;
  const choices = [
    { name: first.name, provider: first, checked: provider.id === first.id },
    { name: second.name, provider: second, checked: provider.id === second.id },
    { name: "Another", provider: others[0], checked: other },
  ];

  async function connect(event: SubmitEvent) {
    event.preventDefault();
    // A second try replaces the first, which may have been saved without a model.
    const key = form.saved?.slot ?? slots.find((slot) => slot.provider === provider.id)?.slot ?? "a";
    if (await form.submit(key, "connect")) startOpening(() => router.refresh());
  }

  return (
    <div className="flex min-h-0 flex-1 flex-col overflow-y-auto">
      <form onSubmit={connect} className="m-auto flex w-full max-w-md flex-col gap-5 px-5 pt-2 pb-10">
        <div className="mb-1 text-center">
          <Logo className="mx-auto size-10" />
          <h2 className="mt-4 font-semibold text-2xl tracking-tight">Connect a model</h2>
          <p className="mt-2 text-balance text-[0.9375rem] text-muted-foreground">
            a0p thinks with a model of your choice. Paste a key, and it is ready.
          </p>
        </div>
        <fieldset className="grid grid-cols-3 gap-1 rounded-2xl bg-muted p-1">
          <legend className="sr-only">Who makes the model</legend>
          {choices.map((choice) => (
            <label
              key={choice.name}
              className="relative grid min-h-11 place-items-center rounded-xl border border-transparent font-medium text-[0.9375rem] text-muted-foreground outline-ring has-checked:border-input has-checked:bg-background has-checked:text-foreground has-focus-visible:outline-2"
            >
              <input
                type="radio"
                name="provider"
                checked={choice.checked}
                onChange={() => form.chooseProvider(choice.provider)}
                className="absolute -inset-px size-[calc(100%+2px)] cursor-pointer opacity-0"
              />
              {choice.name}
            </label>
          ))}
        </fieldset>
        {other && <ProviderSelect form={form} providers={others} />}
        <SlotFields form={form} brief />
        <Button type="submit" pending={form.busy !== undefined || opening}>
          {form.busy ? "Testing" : "Connect"}
        </Button>
      </form>
    </div>
  );
}
