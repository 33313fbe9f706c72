import { redirect } from "next/navigation";
import { AuthHeading } from "@/components/auth/auth-heading";
import { AuthLink } from "@/components/auth/auth-link";
import { CodeForm } from "@/components/auth/code-form";
import { CredentialsForm } from "@/components/auth/credentials-form";
import { PortalLogin } from "@/components/auth/portal-login";
import { Alert } from "@/components/ui/alert";
import { unless } from "@/engine/errors";
import { SUSPENDED } from "@/engine/model/standing";
import { ownerState } from "@/lib/auth/entry-links";
import { identify } from "@/lib/auth/identify";
import { readSession } from "@/lib/auth/sessions";
import { signUpMode } from "@/lib/auth/sign-up-mode";
import { type AuthPageProps, readVisit } from "../visit";

export const metadata = { title: "Sign in" };

export default async function SignInPage(props: AuthPageProps) {
  const { runtime, headers, error, refusal, providers } = await readVisit(props);
  const session = await readSession(runtime, headers);
  if (session?.awaitsCode && !session.suspended) {
    return (
      <>
        <AuthHeading title="Enter your code">For {session.user.email}.</AuthHeading>
        <CodeForm />
      </>
    );
  }
  if (await identify(runtime, headers).catch(unless("forbidden"))) {
    redirect(error ? `/account?${new URLSearchParams({ error: String(error) })}` : "/");
  }
  const [owner, mode] = await Promise.all([ownerState(runtime), signUpMode(runtime)]);
  if (owner === "missing") redirect("/setup");
  return (
    <>
      <AuthHeading title="Sign in to a0p" />
      {"deleted" in (await props.searchParams) && <Alert variant="success">Your account is deleted.</Alert>}
      {owner === "without-sign-in" && (
        <Alert>
          The owner has no password yet. The one-time link that a0p prints when it starts sets one.
        </Alert>
      )}
      <CredentialsForm providers={providers} refusal={session?.suspended ? SUSPENDED : refusal} />
      <AuthLink href="/reset">Forgot your password?</AuthLink>
      {mode === "closed" ? (
        <p className="text-center text-muted-foreground text-sm">
          No account? Ask the owner for an invitation.
        </p>
      ) : (
        <AuthLink href="/sign-up">Create an account</AuthLink>
      )}
      {runtime.config.billing && <PortalLogin />}
    </>
  );
}
