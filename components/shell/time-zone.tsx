"use client";

import { createContext, type ReactNode, use } from "react";

const Context = createContext("UTC");

/** The user's own zone. Every time is shown in it, wherever the browser is. */
export const useTimeZone = () => use(Context);

export function TimeZoneProvider({ zone, children }: { zone: string; children: ReactNode }) {
  return <Context value={zone}>{children}</Context>;
}
