import { useRouter } from "next/navigation";
import { type SubmitEvent, useState } from "react";
import { updateRegistryAction } from "@/app/(app)/console/brain/actions";
import { callAction } from "@/components/browser/call-action";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { Sheet } from "@/components/ui/sheet";
import { Textarea } from "@/components/ui/textarea";
import { REGISTRY_LIMITS, type RegistryEntry } from "@/engine/model/registry";
import { PROVIDER_IDS } from "@/engine/model/slot";

const withLabels = (message: string) =>
  message.replace(/(?:data\.)?baseURL: /, "Base URL: ").replace(/^provider: /, "Name: ");

export function RegistrySheet({ entry, onClose }: { entry: RegistryEntry | undefined; onClose(): void }) {
  const router = useRouter();
  const [pending, setPending] = useState(false);
  const [refusal, setRefusal] = useState<string>();

  async function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    const text = (name: string) => String(fields.get(name) ?? "").trim();
    const baseURL = text("baseURL") || undefined;
    const data = {
      baseURL,
      requestFormat: baseURL ? PROVIDER_IDS.find((id) => id === text("requestFormat")) : undefined,
      models: text("models")
        .split(/[\s,]+/)
        .filter(Boolean),
      notes: text("notes"),
    };
    setPending(true);
    const result = await callAction(updateRegistryAction({ provider: entry?.id ?? text("provider"), data }));
    setPending(false);
    if (!result.ok) return setRefusal(withLabels(result.error.message));
    router.refresh();
    onClose();
  }

  return (
    <Sheet open onOpenChange={onClose} title={entry?.provider ?? "Add a provider"}>
      <form onSubmit={submit} className="flex flex-col gap-4">
        {!entry && (
          <Field label="Name">
            <Input name="provider" required autoComplete="off" maxLength={REGISTRY_LIMITS.nameChars} />
          </Field>
        )}
        {!entry?.builtIn && (
          <>
            <Field label="Base URL">
              <Input
                name="baseURL"
                inputMode="url"
                autoCapitalize="none"
                defaultValue={entry?.baseURL}
                placeholder="https://example.com/v1"
              />
            </Field>
            <Field label="Protocol">
              <Select name="requestFormat" defaultValue={entry?.requestFormat ?? "openai-compatible"}>
                {PROVIDER_IDS.map((id) => (
                  <option key={id}>{id}</option>
                ))}
              </Select>
            </Field>
          </>
        )}
        <Field label="Models" help="Their ids, one a line.">
          <Textarea
            name="models"
            rows={3}
            autoCapitalize="none"
            spellCheck={false}
            defaultValue={entry?.models.join("\n")}
          />
        </Field>
        <Field label="Notes">
          <Input
            name="notes"
            dir="auto"
            autoComplete="off"
            maxLength={REGISTRY_LIMITS.noteChars}
            defaultValue={entry?.notes}
          />
        </Field>
        {refusal && <Alert variant="destructive">{refusal}</Alert>}
        <Button type="submit" pending={pending}>
          Save
        </Button>
      </form>
    </Sheet>
  );
}
