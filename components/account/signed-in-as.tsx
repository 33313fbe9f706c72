"use client";

import { useTransition } from "react";
import { signOutAction } from "@/app/(app)/account/actions";
import { useAction } from "@/components/browser/use-action";
import { unsubscribe } from "@/components/notifications/browser-push";
import { Button } from "@/components/ui/button";
import { Row, Rows } from "./rows";

export function SignedInAs({ email, isOwner }: { email: string; isOwner: boolean }) {
  const [pending, start] = useTransition();
  const { run } = useAction();
  return (
    <Rows>
      <Row title={email} detail={isOwner ? "Owner" : "Member"}>
        {/* Only a transition passes an action's redirect on to the router. */}
        <Button
          variant="outline"
          size="sm"
          pending={pending}
          onClick={() => unsubscribe().then(() => start(() => run(signOutAction())))}
        >
          Sign out
        </Button>
      </Row>
    </Rows>
  );
}
