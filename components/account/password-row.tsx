"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { changePasswordAction } from "@/app/(app)/account/actions";
import { PasswordInput } from "@/components/auth/password-input";
import { useActionForm } from "@/components/auth/use-action-form";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Sheet } from "@/components/ui/sheet";
import { toast } from "@/components/ui/toast";
import { Row } from "./rows";

export interface PasswordRowProps {
  email: string;
  hasPassword: boolean;
  shortestPassword: number;
}

export function PasswordRow(props: PasswordRowProps) {
  const router = useRouter();
  const [open, setOpen] = useState(false);
  const verb = props.hasPassword ? "Change" : "Set";
  function saved() {
    setOpen(false);
    toast("Your password is saved.");
    router.refresh();
  }
  return (
    <Row title="Password" detail={props.hasPassword ? undefined : "Not set"}>
      <Button variant="outline" size="sm" aria-label={`${verb} password`} onClick={() => setOpen(true)}>
        {verb}
      </Button>
      <Sheet
        open={open}
        onOpenChange={setOpen}
        title={`${verb} password`}
        description="Your other browsers will be signed out."
      >
        <PasswordForm {...props} onSaved={saved} />
      </Sheet>
    </Row>
  );
}

function PasswordForm({
  email,
  hasPassword,
  shortestPassword,
  onSaved,
}: PasswordRowProps & { onSaved(): void }) {
  const { fields, error, action, pending } = useActionForm(
    ({ current = "", password = "" }) => changePasswordAction({ current, password }),
    onSaved,
  );
  return (
    <form action={action} className="flex flex-col gap-4">
      {/* Tells a password manager which entry to update. */}
      <input hidden readOnly autoComplete="username" value={email} />
      {hasPassword && (
        <Field label="Current password">
          <PasswordInput name="current" autoComplete="current-password" defaultValue={fields.current} />
        </Field>
      )}
      <Field label="New password" help={`At least ${shortestPassword} characters.`}>
        <PasswordInput
          name="password"
          autoComplete="new-password"
          minLength={shortestPassword}
          defaultValue={fields.password}
        />
      </Field>
      {error && !pending && <Alert variant="destructive">{error}</Alert>}
      <Button type="submit" pending={pending}>
        Save password
      </Button>
    </form>
  );
}
