"use client";

import { createInvitationAction, revokeInvitationAction } from "@/app/(app)/account/actions";
import { Section } from "@/components/ui/section";
import { Day } from "./day";
import { NewSecret } from "./new-secret";
import { RemoveButton } from "./remove-button";
import { Row, Rows } from "./rows";

interface PeopleProps {
  members: { id: string; email: string; role: "owner" | "member" }[];
  invitations: { id: string; name: string; expiresAt: Date }[];
}

export function People({ members, invitations }: PeopleProps) {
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
    <Section title="People" description="Members share your models, not your chats or files." action={invite}>
      <Rows>
        {members.map(({ id, email, role }) => (
          <Row key={id} title={email} detail={role === "owner" ? "Owner" : "Member"} />
        ))}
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
