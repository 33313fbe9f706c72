"use client";

import { deleteAccountAction } from "@/app/(app)/account/actions";
import { ActionForm } from "@/components/auth/action-form";
import { CodeField, CurrentPasswordField } from "@/components/auth/fields";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Section } from "@/components/ui/section";
import { Row, Rows } from "./rows";
import { SheetButton } from "./sheet-button";

interface YourDataProps {
  isOwner: boolean;
  hasPassword: boolean;
  hasSecondFactor: boolean;
}

export function YourData({ isOwner, hasPassword, hasSecondFactor }: YourDataProps) {
  return (
    <Section title="Your data">
      <Rows>
        <Row title="Export everything" detail="One zip: chats, memory, files and records. No keys.">
          <Button asChild variant="outline" size="sm">
            <a href="/api/account/export" download aria-label="Download everything">
              Download
            </a>
          </Button>
        </Row>
        {!isOwner && (
          <Row title="Delete your account" detail="With all of its data, for good.">
            <SheetButton
              label="Delete"
              title="Delete your account"
              description="What is running stops, and your chats, memory and files are deleted for good. A subscription is cancelled; a plan and credits are not refunded. Export first what you want to keep."
            >
              {() => (
                <ActionForm
                  destructive
                  verb="Delete for good"
                  send={({ email = "", current, code }) =>
                    deleteAccountAction({ email, password: current, code })
                  }
                >
                  {(typed) => (
                    <>
                      <Field label="Your email">
                        <Input
                          name="email"
                          type="email"
                          required
                          autoComplete="off"
                          defaultValue={typed.email}
                        />
                      </Field>
                      {hasPassword && <CurrentPasswordField typed={typed.current} />}
                      {hasSecondFactor && <CodeField />}
                    </>
                  )}
                </ActionForm>
              )}
            </SheetButton>
          </Row>
        )}
      </Rows>
    </Section>
  );
}
