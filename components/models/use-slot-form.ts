import { useState } from "react";
import { connectSlotAction, saveSlotAction, testSlotAction } from "@/app/(app)/account/models/actions";
import { callAction } from "@/components/browser/call-action";
import type { ProviderView, SlotView } from "@/engine/model/slot";
import { isHalfPriced, type SlotValues, toPatch, valuesFor } from "./slot-form-values";

/** "test" saves first; "connect" keeps the slot only if its test passes. */
type Step = "save" | "test" | "connect";

export type SlotForm = ReturnType<typeof useSlotForm>;

/** The server names a field as its API does; the form, as its label does. */
const FIELD_LABELS: Record<string, string> = {
  apiKey: "API key",
  baseUrl: "Base URL",
  contextWindow: "Context window",
  label: "Name",
  model: "Model",
};

const withLabels = (message: string) =>
  message.replace(/\b(\w+): /g, (whole, name: string) =>
    Object.hasOwn(FIELD_LABELS, name) ? `${FIELD_LABELS[name]}: ` : whole,
  );

export function useSlotForm(provider: ProviderView, slot?: SlotView) {
  const [values, setValues] = useState(() => valuesFor(provider, slot));
  const [saved, setSaved] = useState(slot);
  const [models, setModels] = useState<string[]>([]);
  const [outcome, setOutcome] = useState<{ ok: boolean; message: string }>();
  const [busy, setBusy] = useState<Step>();

  function fail(message: string): undefined {
    setOutcome({ ok: false, message: withLabels(message) });
  }

  async function connect(key: string): Promise<SlotView | undefined> {
    const result = await callAction(connectSlotAction({ slot: key, ...toPatch(values) }));
    if (!result.ok) return fail(result.error.message);
    const { test, saved } = result.data;
    setSaved(saved);
    setOutcome(test);
    setModels(test.models);
    return test.ok ? saved : undefined;
  }

  async function saveAndTest(key: string, test: boolean): Promise<SlotView | undefined> {
    const stored = await callAction(saveSlotAction({ slot: key, ...toPatch(values) }));
    if (!stored.ok) return fail(stored.error.message);
    setSaved(stored.data);
    if (!test) return stored.data;

    const tested = await callAction(testSlotAction({ slot: key }));
    if (!tested.ok) return fail(tested.error.message);
    setOutcome(tested.data);
    setModels(tested.data.models);
    return tested.data.ok ? stored.data : undefined;
  }

  return {
    values,
    saved,
    models,
    outcome,
    busy,
    set: (change: Partial<SlotValues>) => setValues((current) => ({ ...current, ...change })),
    /** Starts afresh, so that a key typed for one provider is never sent to another. */
    chooseProvider(next: ProviderView) {
      setValues(valuesFor(next, saved?.provider === next.id && !next.listed?.baseUrl ? saved : undefined));
      setModels([]);
      setOutcome(undefined);
    },
    /** Resolves to the slot if all went well. */
    async submit(key: string, step: Step) {
      if (isHalfPriced(values)) return fail("Give both prices, or neither.");
      setBusy(step);
      setOutcome(undefined);
      const result = await (step === "connect" ? connect(key) : saveAndTest(key, step === "test"));
      setBusy(undefined);
      return result;
    },
  };
}
