import { redirect } from "next/navigation";
import { AuthHeading } from "@/components/auth/auth-heading";
import { CredentialsForm } from "@/components/auth/credentials-form";
import { Alert } from "@/components/ui/alert";
import { ownerState } from "@/lib/auth/entry-links";
import { identify } from "@/lib/auth/identify";
import { type AuthPageProps, readVisit } from "../visit";

export const metadata = { title: "Sign in" };

export default async function SignInPage(props: AuthPageProps) {
  const { runtime, headers, error, refusal, providers } = await readVisit(props);
  if (await identify(runtime, headers)) {
    redirect(error ? `/account?${new URLSearchParams({ error: String(error) })}` : "/");
  }
  const owner = await ownerState(runtime);
  if (owner === "missing") redirect("/setup");
  return (
    <>
      <AuthHeading title="Sign in to a0p" />
      {owner === "without-sign-in" && (
        <Alert>
          The owner has no password yet. The one-time link that a0p prints when it starts sets one.
        </Alert>
      )}
      <CredentialsForm providers={providers} refusal={refusal} />
      <p className="text-center text-muted-foreground text-sm">
        No account? Ask the owner for an invitation.
      </p>
    </>
  );
}
