import { headers } from "next/headers";
import { providerChoices } from "@/lib/auth/provider-settings";
import { explainRefusal } from "@/lib/auth/refusals";
import { currentRuntime } from "@/lib/runtime/runtime";

export interface AuthPageProps {
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

/** What each page for somebody who is not signed in starts from. */
export async function readVisit({ searchParams }: AuthPageProps) {
  const [{ token, error }, sent] = await Promise.all([searchParams, headers()]);
  const runtime = await currentRuntime();
  return {
    runtime,
    headers: sent,
    token: typeof token === "string" ? token : "",
    error,
    refusal: explainRefusal(error),
    providers: providerChoices(runtime.config.env),
  };
}
