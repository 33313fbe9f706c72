import { redirect } from "next/navigation";
import { AuthHeading } from "@/components/auth/auth-heading";
import { CredentialsForm } from "@/components/auth/credentials-form";
import { Alert } from "@/components/ui/alert";
import { isOpen, ownerState } from "@/lib/auth/entry-links";
import { SHORTEST_PASSWORD } from "@/lib/auth/schemas";
import { randomSecret } from "@/lib/secrets/digest";
import { type AuthPageProps, readVisit } from "../visit";

export const metadata = { title: "Set up" };

export default async function SetupPage(props: AuthPageProps) {
  const { runtime, token, refusal, providers } = await readVisit(props);
  if ((await ownerState(runtime)) === "ready") redirect("/sign-in");
  const link = { kind: "setup", token } as const;
  if (!(await isOpen(runtime, link))) {
    return (
      <>
        <AuthHeading title="Open the set-up link">
          a0p prints a one-time link when it starts. Look in the terminal where you started it, or in the
          service’s log. Only that link can create the owner account.
        </AuthHeading>
        {token && (
          <Alert variant="destructive">
            This link is incomplete or has expired. Copy all of it, or restart a0p for a new one.
          </Alert>
        )}
      </>
    );
  }
  const { demo } = runtime.config;
  return (
    <>
      <AuthHeading title="Create the owner account">
        {demo
          ? "This is the demo, so a throw-away account is filled in."
          : "You choose the models, and who else may use this a0p."}
      </AuthHeading>
      <CredentialsForm
        signUp={{ link, shortestPassword: SHORTEST_PASSWORD }}
        suggested={demo ? { email: "demo@example.com", password: randomSecret() } : undefined}
        providers={providers}
        refusal={refusal}
      />
    </>
  );
}
