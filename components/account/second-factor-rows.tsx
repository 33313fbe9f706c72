"use client";

import { useRouter } from "next/navigation";
import {
  beginSecondFactorAction,
  confirmSecondFactorAction,
  removeSecondFactorAction,
  renewRecoveryCodesAction,
} from "@/app/(app)/account/actions";
import { ActionForm } from "@/components/auth/action-form";
import { CodeField, CurrentPasswordField } from "@/components/auth/fields";
import type { Fields } from "@/components/auth/use-action-form";
import { Button } from "@/components/ui/button";
import { Row } from "./rows";
import { SheetButton } from "./sheet-button";
import { ShownOnce } from "./shown-once";

export interface SecondFactor {
  isOn: boolean;
  recoveryCodes: number;
}

const showCodes = ({ recoveryCodes }: { recoveryCodes: string[] }) => (
  <ShownOnce
    noun="codes"
    secret={recoveryCodes.join("\n")}
    advice="Each of these recovery codes signs you in once without the app. Keep them away from your phone."
  />
);

function ScanAndConfirm({
  secret,
  uri,
  qr,
}: {
  secret: string;
  uri: string;
  qr: { size: number; path: string };
}) {
  return (
    <ActionForm
      verb="Turn on"
      send={({ code = "" }) => confirmSecondFactorAction({ code })}
      afterwards={showCodes}
    >
      {() => (
        <>
          <div className="flex flex-col items-center gap-1">
            <svg
              role="img"
              aria-label="QR code for your authenticator app"
              viewBox={`0 0 ${qr.size} ${qr.size}`}
              shapeRendering="crispEdges"
              className="size-48 rounded-xl bg-white"
            >
              <path d={qr.path} fill="black" />
            </svg>
            <Button asChild variant="link" size="sm">
              <a href={uri}>Open in an app on this device</a>
            </Button>
            <p className="text-center text-muted-foreground text-sm">
              Or type this key into it:
              <code className="block select-all text-foreground">{secret.replace(/.{4}(?=.)/g, "$& ")}</code>
            </p>
          </div>
          <CodeField help="The six digits that the app shows. Your other browsers will be signed out." />
        </>
      )}
    </ActionForm>
  );
}

export function SecondFactorRows({
  isOn,
  recoveryCodes,
  hasPassword,
}: SecondFactor & { hasPassword: boolean }) {
  // A refresh takes an open sheet's row away, so it waits until the sheet is closed.
  const { refresh } = useRouter();
  const proofFields = (typed: Fields) => (
    <>
      {hasPassword && <CurrentPasswordField typed={typed.current} />}
      {isOn && <CodeField />}
    </>
  );
  if (!isOn) {
    return (
      <Row title="Authenticator app" detail="Asks for a code at each sign-in">
        <SheetButton label="Set up" title="Set up an authenticator app" onClose={refresh}>
          {() => (
            <ActionForm
              verb="Continue"
              send={({ current = "" }) => beginSecondFactorAction({ password: current })}
              afterwards={(made) => <ScanAndConfirm {...made} />}
            >
              {proofFields}
            </ActionForm>
          )}
        </SheetButton>
      </Row>
    );
  }
  return (
    <>
      <Row title="Authenticator app" detail="On">
        <SheetButton
          label="Remove"
          title="Remove the authenticator app"
          description="Your recovery codes go with it."
          onClose={refresh}
        >
          {(close) => (
            <ActionForm
              destructive
              verb="Remove"
              send={({ current, code }) => removeSecondFactorAction({ password: current, code })}
              onDone={close}
            >
              {proofFields}
            </ActionForm>
          )}
        </SheetButton>
      </Row>
      <Row title="Recovery codes" detail={`${recoveryCodes} left`}>
        <SheetButton
          label="Renew"
          title="Renew recovery codes"
          description="The old ones stop working."
          onClose={refresh}
        >
          {() => (
            <ActionForm
              verb="Make new codes"
              send={({ current, code }) => renewRecoveryCodesAction({ password: current, code })}
              afterwards={showCodes}
            >
              {proofFields}
            </ActionForm>
          )}
        </SheetButton>
      </Row>
    </>
  );
}
