"use client";

import { useEffect } from "react";
import { localStore } from "@/components/browser/local-store";

/** Tells the offline page (`public/offline-page.js`) whose drafts it may show: nobody's, once a sign-in is asked for. */
export function DeviceUser({ id }: { id: string | null }) {
  useEffect(() => localStore.write("a0p:user", id), [id]);
  return null;
}
