import { headers } from "next/headers";
import { AccountLinks } from "@/components/account/account-links";
import { ApiTokens } from "@/components/account/api-tokens";
import { Devices } from "@/components/account/devices";
import { SignInMethods } from "@/components/account/sign-in-methods";
import { SignedInAs } from "@/components/account/signed-in-as";
import { YourData } from "@/components/account/your-data";
import { Alert } from "@/components/ui/alert";
import { Page } from "@/components/ui/page";
import { listTokens } from "@/lib/auth/api-tokens";
import { listDevices } from "@/lib/auth/devices";
import { providerChoices } from "@/lib/auth/provider-settings";
import { explainRefusal } from "@/lib/auth/refusals";
import { SHORTEST_PASSWORD } from "@/lib/auth/schemas";
import { describeSecondFactor } from "@/lib/auth/second-factor";
import { listSignInMethods } from "@/lib/auth/sign-in-methods";
import { pageCaller } from "@/lib/http/page-caller";

export const metadata = { title: "Account" };

export default async function AccountPage({ searchParams }: { searchParams: Promise<{ error?: unknown }> }) {
  const caller = await pageCaller();
  const { runtime, user } = caller;
  const refusal = explainRefusal((await searchParams).error);
  const isOwner = user.role === "owner";
  const [methods, tokens, secondFactor, devices] = await Promise.all([
    listSignInMethods(runtime, caller),
    listTokens(caller),
    describeSecondFactor(caller),
    listDevices(caller, await headers()),
  ]);
  return (
    <Page title="Account">
      {refusal && <Alert variant="destructive">{refusal}</Alert>}
      <SignedInAs email={user.email} isOwner={isOwner} />
      <AccountLinks isOwner={isOwner} />
      <SignInMethods
        {...methods}
        secondFactor={secondFactor}
        email={user.email}
        providers={providerChoices(runtime.config.env)}
        shortestPassword={SHORTEST_PASSWORD}
      />
      <Devices devices={devices} />
      <ApiTokens tokens={tokens} />
      <YourData isOwner={isOwner} hasPassword={methods.hasPassword} hasSecondFactor={secondFactor.isOn} />
    </Page>
  );
}
