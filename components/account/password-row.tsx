"use client";

import { useRouter } from "next/navigation";
import { changePasswordAction } from "@/app/(app)/account/actions";
import { ActionForm } from "@/components/auth/action-form";
import { CurrentPasswordField, NewPasswordField } from "@/components/auth/fields";
import { toast } from "@/components/ui/toast";
import { Row } from "./rows";
import { SheetButton } from "./sheet-button";

export interface PasswordRowProps {
  email: string;
  hasPassword: boolean;
  shortestPassword: number;
}

export function PasswordRow({ email, hasPassword, shortestPassword }: PasswordRowProps) {
  const router = useRouter();
  const verb = hasPassword ? "Change" : "Set";
  return (
    <Row title="Password" detail={hasPassword ? undefined : "Not set"}>
      <SheetButton
        label={verb}
        title={`${verb} password`}
        description="Your other browsers will be signed out."
      >
        {(close) => (
          <ActionForm
            verb="Save password"
            send={({ current = "", password = "" }) => changePasswordAction({ current, password })}
            onDone={() => {
              close();
              toast("Your password is saved.");
              router.refresh();
            }}
          >
            {(typed) => (
              <>
                {hasPassword && <CurrentPasswordField typed={typed.current} />}
                <NewPasswordField email={email} shortest={shortestPassword} typed={typed.password} />
              </>
            )}
          </ActionForm>
        )}
      </SheetButton>
    </Row>
  );
}
