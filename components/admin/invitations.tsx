"use client";

import { createInvitationAction, revokeInvitationAction } from "@/app/(app)/account/admin/actions";
import { Day } from "@/components/account/day";
import { NewSecret } from "@/components/account/new-secret";
import { RemoveButton } from "@/components/account/remove-button";
import { Row, Rows } from "@/components/account/rows";
import { Section } from "@/components/ui/section";

export function Invitations({
  invitations,
}: {
  invitations: { id: string; name: string; expiresAt: Date }[];
}) {
  const invite = (
    <NewSecret
      title="Invite"
      noun="link"
      nameHelp="Who it is for. Only you see this."
      advice="Whoever opens it first can create one account, and use your models."
      create={createInvitationAction}
      secretOf={({ url }) => url}
    />
  );
  return (
    <Section title="Invitations" action={invite}>
      <Rows>
        {invitations.length === 0 && (
          <Row title="None is open" detail="A link makes one account, within 7 days." />
        )}
        {invitations.map(({ id, name, expiresAt }) => (
          <Row
            key={id}
            title={name}
            detail={
              <>
                Invited until <Day date={expiresAt} />
              </>
            }
          >
            <RemoveButton
              verb="Revoke"
              name={name}
              consequence="The invitation link stops working at once."
              remove={() => revokeInvitationAction({ id })}
            />
          </Row>
        ))}
      </Rows>
    </Section>
  );
}
