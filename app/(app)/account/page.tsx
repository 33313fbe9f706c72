import { AccountLinks } from "@/components/account/account-links";
import { ApiTokens } from "@/components/account/api-tokens";
import { People } from "@/components/account/people";
import { SignInMethods } from "@/components/account/sign-in-methods";
import { SignedInAs } from "@/components/account/signed-in-as";
import { Alert } from "@/components/ui/alert";
import { Page } from "@/components/ui/page";
import { listTokens } from "@/lib/auth/api-tokens";
import { listInvitations } from "@/lib/auth/invitations";
import { listMembers } from "@/lib/auth/members";
import { providerChoices } from "@/lib/auth/provider-settings";
import { explainRefusal } from "@/lib/auth/refusals";
import { SHORTEST_PASSWORD } from "@/lib/auth/schemas";
import { listSignInMethods } from "@/lib/auth/sign-in-methods";
import { pageCaller } from "@/lib/http/page-caller";

export const metadata = { title: "Account" };

export default async function AccountPage({ searchParams }: { searchParams: Promise<{ error?: unknown }> }) {
  const caller = await pageCaller();
  const { runtime, user } = caller;
  const refusal = explainRefusal((await searchParams).error);
  const [methods, tokens, people] = await Promise.all([
    listSignInMethods(runtime, caller),
    listTokens(caller),
    user.role === "owner" && Promise.all([listMembers(caller), listInvitations(caller)]),
  ]);
  return (
    <Page title="Account">
      {refusal && <Alert variant="destructive">{refusal}</Alert>}
      <SignedInAs email={user.email} isOwner={user.role === "owner"} />
      <AccountLinks />
      <SignInMethods
        {...methods}
        email={user.email}
        providers={providerChoices(runtime.config.env)}
        shortestPassword={SHORTEST_PASSWORD}
      />
      <ApiTokens tokens={tokens} />
      {people && <People members={people[0]} invitations={people[1]} />}
    </Page>
  );
}
