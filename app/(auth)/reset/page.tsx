import { AuthHeading } from "@/components/auth/auth-heading";
import { AuthLink } from "@/components/auth/auth-link";
import { AskForLinkForm, ResetForm } from "@/components/auth/link-forms";
import { Alert } from "@/components/ui/alert";
import { emailOfLink } from "@/lib/auth/email-links";
import { SHORTEST_PASSWORD } from "@/lib/auth/schemas";
import { readMailSettings } from "@/lib/mailer/mailer";
import { type AuthPageProps, readVisit } from "../visit";

export const metadata = { title: "Reset your password" };

export default async function ResetPage(props: AuthPageProps) {
  const { runtime, token } = await readVisit(props);
  const email = await emailOfLink(runtime, "reset", token);
  if (email) {
    return (
      <>
        <AuthHeading title="Choose a new password">
          For {email}. Your other browsers will be signed out.
        </AuthHeading>
        <ResetForm {...{ token, email }} shortest={SHORTEST_PASSWORD} />
      </>
    );
  }
  const sendsMail = Boolean(readMailSettings(runtime.config.env));
  return (
    <>
      <AuthHeading title="Reset your password">
        {sendsMail ? (
          "You get a link by mail, which sets a new one."
        ) : (
          <>
            This server sends no mail. Its owner can make you a link, by running{" "}
            <code className="whitespace-nowrap">a0p password EMAIL</code> there.
          </>
        )}
      </AuthHeading>
      {token && (
        <Alert variant="destructive">This link has been used or has expired. Ask for a new one.</Alert>
      )}
      {sendsMail && <AskForLinkForm purpose="reset" />}
      <AuthLink href="/sign-in">Back to sign-in</AuthLink>
    </>
  );
}
