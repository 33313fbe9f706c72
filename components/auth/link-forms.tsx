"use client";

import { askForLink, setPasswordByLink } from "@/app/(auth)/actions";
import { Alert } from "@/components/ui/alert";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { ActionForm } from "./action-form";
import { NewPasswordField } from "./fields";

export function AskForLinkForm({ purpose }: { purpose: "reset" | "sign-up" }) {
  return (
    <ActionForm
      verb="Send me a link"
      send={({ email = "" }) => askForLink({ purpose, email })}
      afterwards={({ email }) => (
        <Alert variant="success">
          {purpose === "reset"
            ? `If ${email} has an account, a mail is on its way.`
            : `A mail is on its way to ${email}.`}{" "}
          Look in your spam folder too.
        </Alert>
      )}
    >
      {(typed) => (
        <Field label="Email">
          <Input name="email" type="email" autoComplete="username" required defaultValue={typed.email} />
        </Field>
      )}
    </ActionForm>
  );
}

export function ResetForm({ token, ...field }: { token: string; email: string; shortest: number }) {
  return (
    <ActionForm verb="Save password" send={({ password = "" }) => setPasswordByLink({ token, password })}>
      {(typed) => <NewPasswordField {...field} typed={typed.password} />}
    </ActionForm>
  );
}
