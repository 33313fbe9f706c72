"use client";

import { Play } from "lucide-react";
import { useRouter } from "next/navigation";
import { useMemo, useState } from "react";
import { estimateReplayAction, startReplayAction } from "@/app/(app)/(chat)/c/[id]/why/actions";
import { newId } from "@/components/browser/new-id";
import { useAction } from "@/components/browser/use-action";
import { useEstimate } from "@/components/browser/use-estimate";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EstimateLine } from "@/components/ui/estimate-line";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { replayPage } from "@/components/why/addresses";
import { counted, formatPrice } from "@/components/why/format";
import type { SlotChoice } from "@/engine/model/slot-choices";
import type { ReplayEstimate } from "@/engine/replay/estimate";
import type { Settings, SettingView } from "@/engine/settings/registry";
import { ChangedSetting } from "./changed-setting";

interface ReplayFormProps {
  conversationId: string;
  answerId: string;
  slots: SlotChoice[];
  /** The one that gave the answer. */
  usedSlot: string;
  /** Those that a replay may change. */
  settings: SettingView[];
}

function describeEstimate({ model, rounds, likelyMicros, reservedMicros }: ReplayEstimate): string {
  if (likelyMicros === null)
    return `The price of ${model} is not known, so its tokens count toward your monthly limit.`;
  const [likely, reserved] = [likelyMicros, reservedMicros].map((costMicros) => formatPrice({ costMicros }));
  return `About ${likely}, if it takes ${counted(rounds, "round")} again. The first can cost up to ${reserved}.`;
}

export function ReplayForm({ conversationId: id, answerId, slots, usedSlot, settings }: ReplayFormProps) {
  const router = useRouter();
  const [slot, setSlot] = useState((slots.find((each) => each.slot === usedSlot) ?? slots[0])?.slot);
  const [changes, setChanges] = useState<Partial<Settings>>({});
  const request = useMemo(() => ({ id, answerId, slot, settings: changes }), [id, answerId, slot, changes]);
  // One for each set of choices, so that a second tap after a lost reply pays for nothing more.
  const paid = useMemo(() => ({ ...request, requestId: newId() }), [request]);
  const { estimate, retry } = useEstimate(estimateReplayAction, request);
  const { pending, run } = useAction();

  function add(name: string) {
    const setting = settings.find((each) => each.name === name);
    // Whoever picks a switch wants it the other way.
    if (setting)
      setChanges({ ...changes, [name]: setting.kind === "toggle" ? !setting.value : setting.value });
  }
  const changed = Object.entries(changes).flatMap(([name, value]) => {
    const setting = settings.find((each) => each.name === name);
    return setting ? { setting, value } : [];
  });

  return (
    <Card className="flex flex-col gap-4">
      <Field label="Model">
        <Select value={slot} onChange={({ target }) => setSlot(target.value)}>
          {slots.map((each) => (
            <option key={each.slot} value={each.slot}>
              {each.label} · {each.model}
            </option>
          ))}
        </Select>
      </Field>
      {changed.map(({ setting, value }) => (
        <ChangedSetting
          key={setting.name}
          setting={setting}
          value={value}
          onChange={(next) =>
            setChanges((now) => (setting.name in now ? { ...now, [setting.name]: next } : now))
          }
          onRemove={() => setChanges(({ [setting.name]: _, ...rest }) => rest)}
        />
      ))}
      <Field label="Change a setting, for this replay only">
        <Select value="" onChange={({ target }) => add(target.value)}>
          <option value="">Choose one</option>
          {settings
            .filter(({ name }) => !(name in changes))
            .map(({ name, label }) => (
              <option key={name} value={name}>
                {label}
              </option>
            ))}
        </Select>
      </Field>
      <EstimateLine estimate={estimate} describe={describeEstimate} retry={retry} />
      <Button
        className="sm:self-start"
        disabled={!estimate?.ok}
        pending={pending}
        onClick={() => run(startReplayAction(paid), (replay) => router.push(replayPage(replay)))}
      >
        {!pending && <Play aria-hidden />}
        Replay
      </Button>
    </Card>
  );
}
