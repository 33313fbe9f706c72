import { Plus } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { Switch } from "@/components/ui/switch";
import type { LineUp } from "@/engine/hub/line-up";
import {
  ACTION_WORDS,
  DEFAULT_ROUNDS,
  HUB_LIMITS,
  PATTERN_IDS,
  PATTERNS,
  type PatternId,
} from "@/engine/hub/patterns";
import type { SlotView } from "@/engine/model/slot";
import { type Member, MemberRow } from "./member-row";

interface FieldsProps {
  lineUp: LineUp;
  onChange(lineUp: LineUp): void;
}

const ROUNDS = Array.from({ length: HUB_LIMITS.rounds }, (_, at) => at + 1);
const WORD_LIMITS = [40, ACTION_WORDS, 150, 300];

function Members({ lineUp, slots, onChange }: FieldsProps & { slots: SlotView[] }) {
  const { host } = PATTERNS[lineUp.pattern];
  const personaAt = (at: number) => lineUp.slotContexts?.[at] ?? "";
  const players = lineUp.slots.map((slot, at) => ({ slot, persona: personaAt(at) }));
  const leader = { slot: (host && lineUp[host.argument]) ?? "", persona: personaAt(players.length) };
  const unused = slots.find(({ slot }) => !lineUp.slots.includes(slot)) ?? slots[0];

  const seat = (next: Member[], nextLeader = leader) =>
    onChange({
      ...lineUp,
      ...(host && { [host.argument]: nextLeader.slot }),
      slots: next.map(({ slot }) => slot),
      slotContexts: [...next, nextLeader].map(({ persona }) => persona),
    });

  return (
    <>
      <fieldset className="flex min-w-0 flex-col gap-2">
        <legend className="mb-1.5 font-medium text-sm">Models</legend>
        {players.map((player, at) => (
          <MemberRow
            // biome-ignore lint/suspicious/noArrayIndexKey: a slot may come twice, so a member is known by its place
            key={at}
            name={`Model ${at + 1}`}
            member={player}
            slots={slots}
            onChange={(member) => seat(players.with(at, member))}
            onRemove={players.length > 1 ? () => seat(players.toSpliced(at, 1)) : undefined}
          />
        ))}
        {unused && players.length < HUB_LIMITS.slots && (
          <Button
            variant="ghost"
            size="sm"
            className="-my-1 -ml-2 self-start"
            onClick={() => seat([...players, { slot: unused.slot, persona: "" }])}
          >
            <Plus aria-hidden />
            Add a model
          </Button>
        )}
      </fieldset>
      {host && (
        <fieldset className="min-w-0">
          <legend className="mb-1.5 font-medium text-sm">{host.title}</legend>
          <MemberRow
            name={host.title}
            member={leader}
            slots={slots}
            onChange={(member) => seat(players, member)}
          />
        </fieldset>
      )}
    </>
  );
}

function NumberChoice({
  label,
  value,
  choices,
  onChange,
}: {
  label: string;
  value: number;
  choices: number[];
  onChange(value: number): void;
}) {
  return (
    <Field label={label} inline>
      <Select className="w-24" value={value} onChange={({ target }) => onChange(Number(target.value))}>
        {[...new Set([...choices, value])].map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </Select>
    </Field>
  );
}

function Options({ lineUp, onChange }: FieldsProps) {
  const set = (changes: Partial<LineUp>) => onChange({ ...lineUp, ...changes });
  const controls = {
    rounds: (
      <NumberChoice
        label="Rounds"
        choices={ROUNDS}
        value={lineUp.rounds ?? DEFAULT_ROUNDS}
        onChange={(rounds) => set({ rounds })}
      />
    ),
    actionWordLimit: (
      <NumberChoice
        label="Words for an action"
        choices={WORD_LIMITS}
        value={lineUp.actionWordLimit ?? ACTION_WORDS}
        onChange={(actionWordLimit) => set({ actionWordLimit })}
      />
    ),
    useInitiative: (
      <Field label="Roll for initiative" inline>
        <Switch
          checked={lineUp.useInitiative ?? true}
          onCheckedChange={(useInitiative) => set({ useInitiative })}
        />
      </Field>
    ),
    allowReactions: (
      <Field label="The others react to each action" inline>
        <Switch
          checked={lineUp.allowReactions ?? false}
          onCheckedChange={(allowReactions) => set({ allowReactions })}
        />
      </Field>
    ),
  };
  return PATTERNS[lineUp.pattern].options.map((option) => <div key={option}>{controls[option]}</div>);
}

export function LineUpFields({ lineUp, slots, onChange }: FieldsProps & { slots: SlotView[] }) {
  function choose(pattern: PatternId) {
    const { host } = PATTERNS[pattern];
    onChange({
      ...lineUp,
      pattern,
      ...(host && { [host.argument]: lineUp[host.argument] ?? slots[0]?.slot }),
    });
  }
  return (
    <>
      <Field label="Pattern" help={PATTERNS[lineUp.pattern].description}>
        <Select value={lineUp.pattern} onChange={({ target }) => choose(target.value as PatternId)}>
          {PATTERN_IDS.map((id) => (
            <option key={id} value={id}>
              {PATTERNS[id].name}
            </option>
          ))}
        </Select>
      </Field>
      <Members lineUp={lineUp} slots={slots} onChange={onChange} />
      <Options lineUp={lineUp} onChange={onChange} />
    </>
  );
}
