"use client";

import { useRouter } from "next/navigation";
import { useEffect } from "react";
import { adoptTimeZoneAction } from "@/app/(app)/inbox/actions";
import { callAction } from "@/components/browser/call-action";

/** For a user who has no time zone yet. */
export function AdoptTimeZone() {
  const router = useRouter();
  useEffect(() => {
    const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
    // UTC is the default already, and is what a browser says that hides its zone.
    if (timeZone === "UTC") return;
    void callAction(adoptTimeZoneAction({ timeZone })).then(({ ok }) => ok && router.refresh());
  }, [router]);
  return null;
}
