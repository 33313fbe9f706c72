"use client";

import { findPortalLoginAction } from "@/app/(auth)/actions";
import { useAction } from "@/components/browser/use-action";
import { Button } from "@/components/ui/button";

/** A subscriber who is suspended or locked out must still be able to stop paying. */
export function PortalLogin() {
  const { pending, run } = useAction();
  const leave = () => run(findPortalLoginAction(), ({ url }) => window.location.assign(url));
  return (
    <Button variant="link" size="sm" className="-my-3" pending={pending} onClick={leave}>
      Cancel a subscription without signing in
    </Button>
  );
}
