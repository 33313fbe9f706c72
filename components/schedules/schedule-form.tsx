import { type SubmitEvent, useState } from "react";
import { changeScheduleAction, createScheduleAction } from "@/app/(app)/schedules/actions";
import { callAction } from "@/components/browser/call-action";
import { CheckGroup } from "@/components/hooks/check-group";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { Textarea } from "@/components/ui/textarea";
import {
  ACTION_KINDS,
  type Action,
  callsModel,
  SCHEDULE_LIMITS,
  type ScheduleView,
} from "@/engine/schedules/schedule";
import { draftOf, triggerOfDraft } from "./when-draft";
import { WhenFields } from "./when-fields";

const ACTIONS: Record<Action["kind"], { option: string; label?: string; help?: string }> = {
  notify: {
    option: "Notify me",
    label: "Message",
    help: "Optional. The name is the notification's title. No model is called.",
  },
  agent: {
    option: "Give the agent a task",
    label: "Task",
    help: "Each run starts afresh, so say all that it needs. It stays silent if it has nothing to tell.",
  },
  briefing: {
    option: "Write a briefing",
    label: "Further wishes",
    help: "Optional, such as the weather. Choose the tools that they need below.",
  },
  spend_review: { option: "Review my spending" },
};

export interface Choices {
  slots: Record<string, string>;
  tools: string[];
}

interface ScheduleFormProps {
  /** Absent for a new one. */
  schedule?: ScheduleView;
  choices: Choices;
  zone: string;
  /** With a new webhook's address. */
  onSaved(address?: string): void;
}

export function ScheduleForm({ schedule, choices, zone, onSaved }: ScheduleFormProps) {
  const [name, setName] = useState(schedule?.name ?? "");
  const [firstWhen] = useState(() => draftOf(schedule?.trigger, zone));
  const [when, setWhen] = useState(firstWhen);
  const [action, setAction] = useState<Action>(schedule?.action ?? { kind: "notify", text: "" });
  const [slot, setSlot] = useState(schedule?.slot ?? "");
  const [budget, setBudget] = useState(String(schedule?.budgetUsd ?? SCHEDULE_LIMITS.budgetUsd));
  const [tools, setTools] = useState(schedule?.tools ?? []);
  const [error, setError] = useState<string>();
  const [pending, setPending] = useState(false);
  const { label, help } = ACTIONS[action.kind];

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    setPending(true);
    const fields = { name, action, slot: slot || null, budgetUsd: Number(budget), tools };
    const trigger = schedule && when === firstWhen ? schedule.trigger : triggerOfDraft(when, zone);
    const result = await callAction<ScheduleView & { address?: string }>(
      schedule
        ? changeScheduleAction({ id: schedule.id, trigger, ...fields })
        : createScheduleAction({ trigger, ...fields }),
    );
    setPending(false);
    if (result.ok) onSaved(result.data.address);
    else setError(result.error.message);
  }

  return (
    <form onSubmit={submit} className="flex flex-col gap-4">
      <Field label="Name">
        <Input
          required
          dir="auto"
          maxLength={SCHEDULE_LIMITS.nameChars}
          autoComplete="off"
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
      </Field>
      <WhenFields draft={when} zone={zone} onChange={setWhen} />
      <Field label="What">
        <Select
          value={action.kind}
          onChange={({ target }) => setAction({ ...action, kind: target.value as Action["kind"] })}
        >
          {ACTION_KINDS.map((kind) => (
            <option key={kind} value={kind}>
              {ACTIONS[kind].option}
            </option>
          ))}
        </Select>
      </Field>
      {label && (
        <Field label={label} help={help}>
          <Textarea
            dir="auto"
            required={action.kind === "agent"}
            maxLength={SCHEDULE_LIMITS.textChars}
            value={action.text}
            onChange={({ target }) => setAction({ ...action, text: target.value })}
          />
        </Field>
      )}
      {callsModel(action) && (
        <>
          <div className="grid grid-cols-2 gap-3">
            <Field label="Model">
              <Select value={slot} onChange={({ target }) => setSlot(target.value)}>
                <option value="">The usual one</option>
                {Object.entries({
                  ...(slot && { [slot]: `Slot ${slot} (not available)` }),
                  ...choices.slots,
                }).map(([value, words]) => (
                  <option key={value} value={value}>
                    {words}
                  </option>
                ))}
              </Select>
            </Field>
            <Field label="Most for a run (USD)">
              <Input
                type="number"
                inputMode="decimal"
                required
                min={0.001}
                max={100}
                step="any"
                value={budget}
                onChange={({ target }) => setBudget(target.value)}
              />
            </Field>
          </div>
          <Disclosure summary={<span className="wrap-anywhere">Tools: {tools.join(", ") || "none"}</span>}>
            <CheckGroup
              legend="The only tools that it has"
              help="What needs your approval in a chat needs it here too."
              options={[...new Set([...choices.tools, ...(schedule?.tools ?? [])])]}
              labelOf={(tool) => tool}
              chosen={tools}
              onChange={setTools}
            />
          </Disclosure>
        </>
      )}
      {error && <Alert variant="destructive">{error}</Alert>}
      <Button type="submit" pending={pending}>
        Save
      </Button>
    </form>
  );
}
