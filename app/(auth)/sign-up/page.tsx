import { AuthHeading } from "@/components/auth/auth-heading";
import { AuthLink } from "@/components/auth/auth-link";
import { CredentialsForm } from "@/components/auth/credentials-form";
import { AskForLinkForm } from "@/components/auth/link-forms";
import { ProviderChoices } from "@/components/auth/provider-choices";
import { formatPrice } from "@/components/billing/format";
import { Alert } from "@/components/ui/alert";
import { emailOfLink } from "@/lib/auth/email-links";
import { SHORTEST_PASSWORD } from "@/lib/auth/schemas";
import { signUpMode } from "@/lib/auth/sign-up-mode";
import { type AuthPageProps, readVisit } from "../visit";

export const metadata = { title: "Sign up" };

export default async function SignUpPage(props: AuthPageProps) {
  const { runtime, token, refusal, providers } = await readVisit(props);
  const [mode, email] = await Promise.all([signUpMode(runtime), emailOfLink(runtime, "sign-up", token)]);
  const signIn = <AuthLink href="/sign-in">Sign in instead</AuthLink>;
  if (mode === "closed") {
    return (
      <>
        <AuthHeading title="Sign-up is closed">Ask the owner for an invitation.</AuthHeading>
        {signIn}
      </>
    );
  }
  const link = { kind: "sign-up", token } as const;
  const problem = refusal ?? (token && "This link has been used or has expired. Ask for a new one.");
  return (
    <>
      <AuthHeading title="Create your account">
        You get an agent with its own chats and files.
        {runtime.config.billing &&
          ` An account is free, and the agent needs a plan: ${formatPrice("core")} a month.`}
      </AuthHeading>
      {mode === "by-mail" && !email ? (
        <>
          {problem && <Alert variant="destructive">{problem}</Alert>}
          <AskForLinkForm purpose="sign-up" />
          <ProviderChoices {...{ providers, link }} />
        </>
      ) : (
        <CredentialsForm
          signUp={{ link, shortestPassword: SHORTEST_PASSWORD, verifiedEmail: email }}
          providers={email ? [] : providers}
          refusal={refusal}
        />
      )}
      {signIn}
    </>
  );
}
