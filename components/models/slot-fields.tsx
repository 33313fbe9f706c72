import { type ChangeEvent, useId } from "react";
import { Alert } from "@/components/ui/alert";
import { Disclosure } from "@/components/ui/disclosure";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import type { SlotValues } from "./slot-form-values";
import type { SlotForm } from "./use-slot-form";

const VERBATIM = { autoCapitalize: "none", autoComplete: "off", autoCorrect: "off", spellCheck: false };

function bind({ values, set }: SlotForm, name: Exclude<keyof SlotValues, "provider">) {
  return {
    value: values[name],
    onChange: (event: ChangeEvent<HTMLInputElement | HTMLSelectElement>) =>
      set({ [name]: event.target.value }),
  };
}

/** `brief` is for the first run: the model moves under Advanced until there is a reason to change it. */
export function SlotFields({ form, brief }: { form: SlotForm; brief?: boolean }) {
  const { provider } = form.values;
  const ownServer = provider.defaultBaseUrl === "";
  const modelInView = !brief || ownServer || form.models.length > 0;
  return (
    <>
      {ownServer && <BaseUrlField form={form} />}
      <KeyField form={form} />
      {modelInView && <ModelField form={form} />}
      <Disclosure summary="Advanced" className="-my-2 w-fit pr-2">
        <div className="flex flex-col gap-4 pt-4">
          {!modelInView && <ModelField form={form} />}
          <Field label="Name">
            <Input {...bind(form, "label")} maxLength={60} placeholder={provider.name} />
          </Field>
          {!ownServer && <BaseUrlField form={form} />}
          <Field
            label="Context window"
            help="In tokens. Left empty, the window and prices come from a0p's table of models."
          >
            <Input {...bind(form, "contextWindow")} type="number" inputMode="numeric" min={1000} />
          </Field>
          <div className="grid grid-cols-3 gap-3">
            <Field label="Input price">
              <Input {...bind(form, "inputPrice")} {...PRICE} />
            </Field>
            <Field label="Output price">
              <Input {...bind(form, "outputPrice")} {...PRICE} />
            </Field>
            <Field label="Cached input">
              <Input {...bind(form, "cachedPrice")} {...PRICE} />
            </Field>
            <p className="col-span-full -mt-1.5 text-muted-foreground text-sm">
              US dollars per million tokens; 0 is free.
            </p>
          </div>
        </div>
      </Disclosure>
      {form.outcome && (
        <Alert ref={reveal} variant={form.outcome.ok ? "success" : "destructive"} className="scroll-mb-20">
          {form.outcome.message}
        </Alert>
      )}
    </>
  );
}

/** The form may be taller than a phone. The margin brings its buttons along. */
const reveal = (element: HTMLElement | null) => void element?.scrollIntoView({ block: "nearest" });

const PRICE = { type: "number", inputMode: "decimal", min: 0, step: "any" } as const;

function KeyField({ form }: { form: SlotForm }) {
  const { provider, baseUrl } = form.values;
  const masked = form.saved?.provider === provider.id ? form.saved.apiKey : null;
  const where = provider.keyPage ? (
    <a
      href={provider.keyPage}
      target="_blank"
      rel="noreferrer"
      className="text-primary underline underline-offset-2"
    >
      Get a {provider.name} key
    </a>
  ) : (
    "Your own server may need none."
  );
  return (
    <Field
      label="API key"
      help={masked ? "Leave it empty to keep the saved key." : <>It is stored encrypted. {where}</>}
    >
      <Input
        {...bind(form, "apiKey")}
        {...VERBATIM}
        type="password"
        autoComplete="new-password"
        required={!masked && !baseUrl && provider.keyPage !== undefined}
        placeholder={masked ?? "Paste it here"}
      />
    </Field>
  );
}

function BaseUrlField({ form }: { form: SlotForm }) {
  const { defaultBaseUrl } = form.values.provider;
  return (
    <Field label="Base URL" help={form.saved?.apiKey && "For another host, paste the key again."}>
      <Input
        {...bind(form, "baseUrl")}
        {...VERBATIM}
        inputMode="url"
        required={!defaultBaseUrl}
        placeholder={defaultBaseUrl || "http://localhost:11434/v1"}
      />
    </Field>
  );
}

function ModelField({ form }: { form: SlotForm }) {
  const { models, values } = form;
  const listId = useId();
  const listed = values.provider.listed?.models ?? [];
  if (models.length === 0) {
    return (
      <>
        <Field label="Model" help="A test lists the provider's models to pick from.">
          <Input {...bind(form, "model")} {...VERBATIM} list={listed.length > 0 ? listId : undefined} />
        </Field>
        <datalist id={listId}>
          {listed.map((model) => (
            <option key={model} value={model} />
          ))}
        </datalist>
      </>
    );
  }
  return (
    <Field label="Model">
      <Select {...bind(form, "model")}>
        {[...new Set([values.model, ...models, ...listed])].sort().map((model) => (
          <option key={model} value={model}>
            {model || "Pick a model"}
          </option>
        ))}
      </Select>
    </Field>
  );
}
