import { headers } from "next/headers";
import { HttpsSteps } from "@/components/account/https-steps";
import { QrCode } from "@/components/chat-apps/qr-code";
import { Alert } from "@/components/ui/alert";
import { Card } from "@/components/ui/card";
import { CopyButton } from "@/components/ui/copy-button";
import { Page } from "@/components/ui/page";
import { isOpenToNetwork, phoneAddress } from "@/lib/auth/phone-address";
import { pageCaller } from "@/lib/http/page-caller";

export const metadata = { title: "On your phone" };

export default async function PhonePage() {
  const { runtime, user } = await pageCaller();
  const { env } = runtime.config;
  const { url, reach, isUntried } = phoneAddress(env, await headers());
  return (
    <Page
      title="On your phone"
      description={
        reach !== "local" && "Point its camera at the code, sign in, and add a0p to the home screen."
      }
      back={{ href: "/account", label: "Account" }}
    >
      {reach === "local" ? (
        <Alert>
          There is no code yet. This address, {url}, works only on the machine that runs a0p, so a phone
          cannot open it.
        </Alert>
      ) : (
        <Card className="flex flex-col items-center gap-3">
          <QrCode text={url} label={`QR code for ${url}`} className="size-56 rounded-xl" />
          <p className="flex max-w-full items-center gap-1">
            <span className="wrap-anywhere min-w-0 font-mono text-sm">{url}</span>
            <CopyButton text={url} label="Copy the address" />
          </p>
          {isUntried && (
            <p className="text-center text-muted-foreground text-sm">
              The phone must be on the same network. If a0p runs in a container, open this page at the address
              of the container's host instead.
            </p>
          )}
        </Card>
      )}
      {reach === "plain" && (
        <Alert>
          This is plain HTTP. Others on the network can read your password and your messages, and a phone will
          not install the app, take push notifications or use its microphone.
        </Alert>
      )}
      {reach !== "secure" &&
        (user.role === "owner" ? (
          <HttpsSteps
            port={Number(env.PORT ?? 3000) || Number(new URL(url).port)}
            isLocal={reach === "local" && !isOpenToNetwork(env)}
          />
        ) : (
          <p className="px-1 text-muted-foreground text-sm">Ask this server's owner for an HTTPS address.</p>
        ))}
    </Page>
  );
}
