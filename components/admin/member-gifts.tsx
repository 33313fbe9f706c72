"use client";

import { useRouter } from "next/navigation";
import { giveCreditsAction, givePlanAction } from "@/app/(app)/account/admin/actions";
import { Row, Rows } from "@/components/account/rows";
import { SheetButton } from "@/components/account/sheet-button";
import { ActionForm } from "@/components/auth/action-form";
import { formatSigned } from "@/components/billing/format";
import { useAction } from "@/components/browser/use-action";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Section } from "@/components/ui/section";
import { Select } from "@/components/ui/select";
import { toast } from "@/components/ui/toast";
import { CATALOGUE, PLANS } from "@/engine/billing/catalogue";
import type { MemberDetails } from "@/engine/members/views";

export function MemberGifts({ member: { id, plan, complimentary, creditsUsd } }: { member: MemberDetails }) {
  const router = useRouter();
  const { pending, run } = useAction();
  function saved() {
    toast("Saved");
    router.refresh();
  }
  return (
    <Section title="Plan and credits">
      <Rows>
        <Row title="Plan" detail={plan ? CATALOGUE[plan].name : "None"}>
          <Select
            aria-label="A plan for free"
            disabled={pending}
            value={complimentary ?? ""}
            onChange={({ target }) =>
              run(givePlanAction({ id, plan: PLANS.find((each) => each === target.value) ?? null }), saved)
            }
          >
            <option value="">No free plan</option>
            {PLANS.map((each) => (
              <option key={each} value={each}>
                Free {CATALOGUE[each].name}
              </option>
            ))}
          </Select>
        </Row>
        <Row title="Credits" detail={formatSigned(creditsUsd)}>
          <SheetButton label="Give" title="Give credits" description="A gift cannot be taken back.">
            {(close) => (
              <ActionForm
                verb="Give credits"
                send={({ usd, note }) => giveCreditsAction({ id, usd: Number(usd), note })}
                onDone={() => {
                  close();
                  saved();
                }}
              >
                {(typed) => (
                  <>
                    <Field label="US dollars">
                      <Input
                        name="usd"
                        type="number"
                        inputMode="decimal"
                        min={0.01}
                        step={0.01}
                        required
                        data-autofocus
                        defaultValue={typed.usd}
                      />
                    </Field>
                    <Field label="Note" help="The member sees it.">
                      <Input name="note" maxLength={200} autoComplete="off" defaultValue={typed.note} />
                    </Field>
                  </>
                )}
              </ActionForm>
            )}
          </SheetButton>
        </Row>
      </Rows>
    </Section>
  );
}
