"use client";

import { linkProviderAction, unlinkIdentityAction } from "@/app/(app)/account/actions";
import { ProviderButton, type ProviderChoice } from "@/components/auth/provider-button";
import { Section } from "@/components/ui/section";
import { PasswordRow, type PasswordRowProps } from "./password-row";
import { RemoveButton } from "./remove-button";
import { Row, Rows } from "./rows";
import { type SecondFactor, SecondFactorRows } from "./second-factor-rows";

interface SignInMethodsProps extends PasswordRowProps {
  identities: { id: string; name: string; email: string | null; usable: boolean }[];
  providers: ProviderChoice[];
  secondFactor: SecondFactor;
}

export function SignInMethods({ identities, providers, secondFactor, ...password }: SignInMethodsProps) {
  const unlinked = providers.filter(({ name }) => !identities.some((identity) => identity.name === name));
  return (
    <Section title="Ways to sign in">
      <Rows>
        <PasswordRow {...password} />
        {identities.map(({ id, name, email, usable }) => (
          <Row key={id} title={name} detail={usable ? (email ?? "Linked") : "Turned off on this server"}>
            <RemoveButton
              verb="Unlink"
              name={name}
              consequence="That account will no longer sign you in here."
              remove={() => unlinkIdentityAction({ id })}
            />
          </Row>
        ))}
        {unlinked.map(({ id, name }) => (
          <Row key={id} title={name} detail="Not linked">
            <ProviderButton
              size="sm"
              aria-label={`Link ${name}`}
              leave={() => linkProviderAction({ provider: id })}
            >
              Link
            </ProviderButton>
          </Row>
        ))}
        <SecondFactorRows {...secondFactor} hasPassword={password.hasPassword} />
      </Rows>
    </Section>
  );
}
