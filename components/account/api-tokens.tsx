"use client";

import { KeyRound } from "lucide-react";
import { createTokenAction, revokeTokenAction } from "@/app/(app)/account/actions";
import { EmptyState } from "@/components/ui/empty-state";
import { Section } from "@/components/ui/section";
import { Day } from "./day";
import { NewSecret } from "./new-secret";
import { RemoveButton } from "./remove-button";
import { Row, Rows } from "./rows";

export function ApiTokens({ tokens }: { tokens: { id: string; name: string; createdAt: Date }[] }) {
  const add = (
    <NewSecret
      title="New token"
      noun="token"
      nameHelp="What will use it, such as “Laptop scripts”."
      advice="Whoever has it can do all that you can. Send it as “Authorization: Bearer TOKEN”."
      create={createTokenAction}
      secretOf={({ token }) => token}
    />
  );
  return (
    <Section title="API tokens" action={add}>
      <Rows>
        {tokens.length === 0 && (
          <li>
            <EmptyState
              icon={KeyRound}
              title="No tokens"
              description="Make one to let a script or another app use a0p as you."
            />
          </li>
        )}
        {tokens.map(({ id, name, createdAt }) => (
          <Row
            key={id}
            title={name}
            detail={
              <>
                Created <Day date={createdAt} />
              </>
            }
          >
            <RemoveButton
              verb="Revoke"
              name={name}
              consequence="Anything that uses this token stops working at once."
              remove={() => revokeTokenAction({ id })}
            />
          </Row>
        ))}
      </Rows>
    </Section>
  );
}
