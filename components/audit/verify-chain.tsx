"use client";

import { ShieldCheck } from "lucide-react";
import { useState } from "react";
import { verifyAuditAction } from "@/app/(app)/account/audit/actions";
import { useAction } from "@/components/browser/use-action";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import type { ChainVerdict } from "@/engine/audit/verify-chain";

export function VerifyChain() {
  const [verdict, setVerdict] = useState<ChainVerdict>();
  const { pending, run } = useAction();
  function verify() {
    setVerdict(undefined);
    void run(verifyAuditAction(), setVerdict);
  }
  return (
    <div className="flex flex-col gap-3">
      <Button variant="outline" className="sm:self-start" pending={pending} onClick={verify}>
        {!pending && <ShieldCheck aria-hidden />}
        Verify
      </Button>
      {verdict?.valid && (
        <Alert variant="success">
          <strong className="font-semibold">The chain is intact.</strong> Checked{" "}
          {verdict.events.toLocaleString()} {verdict.events === 1 ? "event" : "events"}: none was changed,
          removed or reordered.
          {verdict.erased > 0 &&
            ` The private content of ${verdict.erased.toLocaleString()} has been erased.`}
        </Alert>
      )}
      {verdict?.valid === false && (
        <Alert variant="destructive">
          <strong className="font-semibold">The chain is broken.</strong> {verdict.problem} Compare it with a
          backup, and check who can reach the database.
        </Alert>
      )}
    </div>
  );
}
