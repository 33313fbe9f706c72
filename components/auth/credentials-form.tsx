"use client";

import { signInWithPassword, signUpWithPassword } from "@/app/(auth)/actions";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { PasswordInput } from "./password-input";
import type { ProviderChoice } from "./provider-button";
import { ProviderChoices } from "./provider-choices";
import { useActionForm } from "./use-action-form";

interface CredentialsFormProps {
  /** Makes an account instead of signing in to one. */
  signUp?: {
    link: Parameters<typeof signUpWithPassword>[0]["link"];
    shortestPassword: number;
    verifiedEmail?: string;
  };
  /** Fills the form in beforehand. */
  suggested?: { email: string; password: string };
  providers: ProviderChoice[];
  /** Why a trip to a provider ended here. */
  refusal: string | undefined;
}

export function CredentialsForm({ signUp, suggested, providers, refusal }: CredentialsFormProps) {
  const link = signUp?.link;
  const {
    fields,
    error = refusal,
    action,
    pending,
  } = useActionForm(({ email = "", password = "" }) =>
    link ? signUpWithPassword({ link, email, password }) : signInWithPassword({ email, password }),
  );
  return (
    <form action={action} className="flex flex-col gap-4">
      <Field label="Email">
        <Input
          name="email"
          type="email"
          autoComplete="username"
          required
          readOnly={Boolean(signUp?.verifiedEmail)}
          defaultValue={signUp?.verifiedEmail ?? fields.email ?? suggested?.email}
        />
      </Field>
      <Field label="Password" help={signUp && `At least ${signUp.shortestPassword} characters.`}>
        <PasswordInput
          name="password"
          autoComplete={signUp ? "new-password" : "current-password"}
          minLength={signUp?.shortestPassword}
          defaultValue={fields.password ?? suggested?.password}
        />
      </Field>
      {error && !pending && <Alert variant="destructive">{error}</Alert>}
      <Button type="submit" pending={pending} className="mt-1">
        {signUp ? "Create account" : "Sign in"}
      </Button>
      <ProviderChoices {...{ providers, link }} />
    </form>
  );
}
