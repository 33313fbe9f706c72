import { Trash2 } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { Textarea } from "@/components/ui/textarea";
import {
  EVERY_SLOT,
  isLast,
  PRESET_LIMITS,
  STAGE_INPUTS,
  STAGE_ROLES,
  type Stage,
  type StageInput,
  type StageRole,
} from "@/engine/brain/preset";
import { fittedToRole, modelName, type SlotName } from "./preset-draft";

interface StageFieldsProps {
  number: number;
  stage: Stage;
  slots: SlotName[];
  /** Undefined removes it. */
  onChange(stage: Stage | undefined): void;
}

/** A number that is being typed may be none yet. */
const shown = (value: number) => (Number.isNaN(value) ? "" : value);

export function StageFields({ number, stage, slots, onChange }: StageFieldsProps) {
  const { order, role, slot, input, weight, timeoutSeconds, instructions } = stage;
  const set = (fields: Partial<Stage>) => onChange(fittedToRole({ ...stage, ...fields }));
  const offered = [null, ...slots.map((each) => each.slot), ...(role === "draft" ? [EVERY_SLOT] : []), slot];
  const isIdle = (key: string | null) =>
    key && key !== EVERY_SLOT && !slots.some((each) => each.slot === key && each.ready);

  return (
    <fieldset
      aria-label={`Stage ${number}`}
      className="grid min-w-0 grid-cols-2 gap-3 rounded-2xl border px-3 pt-1 pb-2"
    >
      <div className="-mb-2 col-span-full flex items-center justify-between gap-2">
        <p className="text-muted-foreground text-sm">
          <span className="font-medium text-foreground">Stage {number}.</span> {STAGE_ROLES[role].does}
        </p>
        <Button
          variant="ghost"
          size="icon"
          className="-mr-2"
          aria-label={`Remove stage ${number}`}
          onClick={() => onChange(undefined)}
        >
          <Trash2 />
        </Button>
      </div>
      <Field label="Role">
        <Select value={role} onChange={({ target }) => set({ role: target.value as StageRole })}>
          {Object.entries(STAGE_ROLES).map(([value, { name }]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </Select>
      </Field>
      <div className="flex gap-3 *:min-w-0 *:flex-1">
        <Field label="Step">
          <Input
            type="number"
            inputMode="numeric"
            required
            min={1}
            max={99}
            value={shown(order)}
            onChange={({ target }) => set({ order: target.valueAsNumber })}
            className="px-2.5"
          />
        </Field>
        {role === "draft" && (
          <Field label="Weight">
            <Input
              type="number"
              inputMode="decimal"
              required
              min={0}
              max={PRESET_LIMITS.weight}
              step="any"
              value={shown(weight)}
              onChange={({ target }) => set({ weight: target.valueAsNumber })}
              className="px-2.5"
            />
          </Field>
        )}
      </div>
      <Field label="Model" className="col-span-full">
        <Select value={slot ?? ""} onChange={({ target }) => set({ slot: target.value || null })}>
          {[...new Set(offered)].map((key) => (
            <option key={key ?? ""} value={key ?? ""}>
              {modelName(key, slots)}
              {isIdle(key) && " · not ready"}
            </option>
          ))}
        </Select>
      </Field>
      <Field label="Reads" className="col-span-full">
        <Select value={input} onChange={({ target }) => set({ input: target.value as StageInput })}>
          {Object.entries(STAGE_INPUTS).map(([value, words]) => (
            <option key={value} value={value}>
              {words}
            </option>
          ))}
        </Select>
      </Field>
      <div className="-mt-2 col-span-full">
        <Disclosure summary={isLast(stage) ? "Instructions" : "Instructions and timeout"}>
          <div className="flex flex-col gap-3 pb-2">
            <Field label="Instructions for this stage">
              <Textarea
                dir="auto"
                rows={2}
                maxLength={PRESET_LIMITS.instructionChars}
                value={instructions}
                onChange={({ target }) => set({ instructions: target.value })}
              />
            </Field>
            {!isLast(stage) && (
              <Field label="Timeout in seconds" help="Left empty, it is the usual one.">
                <Input
                  type="number"
                  inputMode="numeric"
                  {...PRESET_LIMITS.seconds}
                  value={timeoutSeconds ?? ""}
                  onChange={({ target }) =>
                    set({ timeoutSeconds: target.value ? target.valueAsNumber : null })
                  }
                />
              </Field>
            )}
          </div>
        </Disclosure>
      </div>
    </fieldset>
  );
}
