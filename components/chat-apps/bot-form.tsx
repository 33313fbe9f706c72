import { type SubmitEvent, useState } from "react";
import { setUpBotAction } from "@/app/(app)/account/chat-apps/actions";
import { useSubmit } from "@/components/browser/use-submit";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { type BotMode, SURFACE_NAMES, type Surface } from "@/engine/surfaces/surface";
import type { BotView } from "@/engine/surfaces/views";
import { CopyLine } from "./copy-line";
import { Steps } from "./steps";

interface BotFormProps {
  surface: Surface;
  setup: NonNullable<BotView["setup"]>;
  onSaved(): void;
}

export function BotForm({ surface, setup, onSaved }: BotFormProps) {
  const [mode, setMode] = useState(setup.mode);
  const [typed, setTyped] = useState<Record<string, string>>({});
  const { pending, error, submit } = useSubmit();
  const { webhookUrl } = setup;
  const app = SURFACE_NAMES[surface];
  const fields = setup.fields.filter(({ modes }) => modes.includes(mode));
  const help = {
    connect: `a0p calls ${app}, so it works from a machine at home.`,
    webhook: `${app} calls this address, which must be public and https. ${surface === "slack" ? "The manifest holds it." : `a0p gives it to ${app} when you save.`}`,
  };

  function save(event: SubmitEvent) {
    event.preventDefault();
    const values = Object.fromEntries(fields.map(({ name }) => [name, typed[name] ?? ""]));
    void submit(setUpBotAction({ surface, mode, values }), onSaved);
  }

  return (
    <form onSubmit={save} className="flex flex-col gap-4">
      {setup.source === "environment" && (
        <Alert>What you save here takes the place of what the environment sets.</Alert>
      )}
      <Field label="How messages arrive" help={help[mode]}>
        <Select value={mode} onChange={({ target }) => setMode(target.value as BotMode)}>
          <option value="connect">With no public address</option>
          <option value="webhook">By webhook</option>
        </Select>
      </Field>
      {mode === "webhook" && <CopyLine text={webhookUrl} label="Copy the address" />}
      {mode === "webhook" && !webhookUrl.startsWith("https:") && (
        <Alert>{app} will not call this address. Open a0p at its public https address first.</Alert>
      )}
      <Steps {...{ surface, mode, webhookUrl }} />
      {fields.map(({ name, label, isSet }) => (
        <Field key={name} label={label}>
          <Input
            type="password"
            required={!isSet}
            autoComplete="new-password"
            pattern="\s*\S*\s*"
            title="Paste it alone, with no other words."
            placeholder={isSet ? "Leave empty to keep it" : undefined}
            value={typed[name] ?? ""}
            onChange={({ target }) => setTyped({ ...typed, [name]: target.value })}
          />
        </Field>
      ))}
      {error && <Alert variant="destructive">{error}</Alert>}
      <Button type="submit" pending={pending}>
        Save
      </Button>
    </form>
  );
}
