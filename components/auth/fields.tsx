import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { PasswordInput } from "./password-input";

export function CodeField({ help = "From your authenticator app, or one of your recovery codes." }) {
  return (
    <Field label="Code" help={help}>
      <Input
        name="code"
        required
        maxLength={64}
        autoComplete="one-time-code"
        autoCapitalize="none"
        spellCheck={false}
      />
    </Field>
  );
}

export function CurrentPasswordField({ typed }: { typed: string | undefined }) {
  return (
    <Field label="Current password">
      <PasswordInput name="current" autoComplete="current-password" defaultValue={typed} />
    </Field>
  );
}

export function NewPasswordField({
  email,
  shortest,
  typed,
}: {
  email: string;
  shortest: number;
  typed: string | undefined;
}) {
  return (
    <>
      {/* Tells a password manager which entry to update. */}
      <input hidden readOnly autoComplete="username" value={email} />
      <Field label="New password" help={`At least ${shortest} characters.`}>
        <PasswordInput
          name="password"
          autoComplete="new-password"
          minLength={shortest}
          defaultValue={typed}
        />
      </Field>
    </>
  );
}
