"use client";

import { useTransition } from "react";
import { callAction } from "@/components/browser/call-action";
import { Button, type ButtonProps } from "@/components/ui/button";
import { toast } from "@/components/ui/toast";
import type { ActionResult } from "@/engine/errors";

export interface ProviderChoice {
  id: "google" | "github" | "oidc";
  name: string;
}

/** Sends the browser to the address that `leave` gives. */
export function ProviderButton({
  leave,
  ...props
}: ButtonProps & { leave(): Promise<ActionResult<string>> }) {
  const [pending, start] = useTransition();
  async function go() {
    const result = await callAction(leave());
    if (result.ok) window.location.assign(result.data);
    else toast.error(result.error.message);
  }
  return <Button variant="outline" pending={pending} onClick={() => start(go)} {...props} />;
}
