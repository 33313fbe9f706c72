import { headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import { cache } from "react";
import { isAppError } from "@/engine/errors";
import type { Caller } from "@/lib/runtime/caller";
import { currentRuntime } from "@/lib/runtime/runtime";
import { admit } from "./admit";

/** The route door for a page or layout: the signed-in user, or a redirect to sign in. */
export const pageCaller = cache(async (): Promise<Caller> => {
  const requestHeaders = await headers();
  try {
    return await admit(await currentRuntime(), requestHeaders, "user");
  } catch (error) {
    // The sign-in page tells a suspended member so.
    if (isAppError(error) && ["unauthenticated", "forbidden"].includes(error.code)) redirect("/sign-in");
    throw error;
  }
});

/** To a member, the owner's pages do not exist. */
export async function pageOwner(): Promise<Caller> {
  const caller = await pageCaller();
  return caller.user.role === "owner" ? caller : notFound();
}
