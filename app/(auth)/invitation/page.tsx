import Link from "next/link";
import { AuthHeading } from "@/components/auth/auth-heading";
import { CredentialsForm } from "@/components/auth/credentials-form";
import { Button } from "@/components/ui/button";
import { isOpen } from "@/lib/auth/entry-links";
import { SHORTEST_PASSWORD } from "@/lib/auth/schemas";
import { type AuthPageProps, readVisit } from "../visit";

export const metadata = { title: "Invitation" };

export default async function InvitationPage(props: AuthPageProps) {
  const { runtime, token, refusal, providers } = await readVisit(props);
  const link = { kind: "invitation", token } as const;
  if (!(await isOpen(runtime, link))) {
    return (
      <>
        <AuthHeading title="This invitation is not open">
          It has been used, has expired or was revoked. Ask the owner for a new one.
        </AuthHeading>
        <Button asChild variant="secondary">
          <Link href="/sign-in">Sign in</Link>
        </Button>
      </>
    );
  }
  return (
    <>
      <AuthHeading title="You are invited to a0p">
        Create an account to get an agent with its own chats and files.
      </AuthHeading>
      <CredentialsForm
        signUp={{ link, shortestPassword: SHORTEST_PASSWORD }}
        providers={providers}
        refusal={refusal}
      />
    </>
  );
}
