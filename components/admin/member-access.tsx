"use client";

import { useRouter } from "next/navigation";
import { deleteMemberAction, updateMemberAction } from "@/app/(app)/account/admin/actions";
import { RemoveButton } from "@/components/account/remove-button";
import { Row, Rows } from "@/components/account/rows";
import { useAction } from "@/components/browser/use-action";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/section";
import type { Member } from "@/engine/members/views";

export function MemberAccess({ member: { id, email, suspended } }: { member: Member }) {
  const router = useRouter();
  const { pending, run } = useAction();
  return (
    <Section title="Access">
      <Rows>
        <Row
          title="Suspension"
          detail={
            suspended
              ? "Their browsers, tokens and schedules resume."
              : "Stops everything, and deletes nothing."
          }
        >
          {suspended ? (
            <Button
              variant="outline"
              size="sm"
              pending={pending}
              onClick={() => run(updateMemberAction({ id, suspended: false }), router.refresh)}
            >
              Reinstate
            </Button>
          ) : (
            <RemoveButton
              verb="Suspend"
              name={email}
              consequence="Their running turns, jobs and commands end now. Their browsers, tokens, chat apps and webhooks are refused until you reinstate them. A subscription goes on being charged."
              remove={() => updateMemberAction({ id, suspended: true })}
            />
          )}
        </Row>
        <Row title="Deletion" detail="Removes the account and all of its data.">
          <RemoveButton
            verb="Delete"
            name={email}
            consequence="Their conversations, memory and files are deleted for good. A subscription is cancelled, and nothing is refunded."
            leaveFor="/account/admin"
            remove={() => deleteMemberAction({ id })}
          />
        </Row>
      </Rows>
    </Section>
  );
}
