import { headers } from "next/headers";
import { unstable_rethrow } from "next/navigation";
import type { z } from "zod";
import type { ActionResult } from "@/engine/errors";
import type { Caller } from "@/lib/runtime/caller";
import { currentRuntime, type Runtime } from "@/lib/runtime/runtime";
import { type Access, admit } from "./admit";
import { attend } from "./attend";
import { checkInput } from "./check-input";
import { toAppError } from "./failure";

async function attempt<Data>(work: (runtime: Runtime) => Promise<Data>): Promise<ActionResult<Data>> {
  const runtime = await currentRuntime();
  const visit = { method: "POST", route: "action", headers: await headers(), needsWorkers: true };
  return attend<ActionResult<Data>>(runtime, visit, async () => {
    try {
      return { reply: { ok: true, data: await runtime.storage.saving(() => work(runtime)) }, status: 200 };
    } catch (error) {
      unstable_rethrow(error);
      const { code, message, status } = toAppError(error, runtime);
      return { reply: { ok: false, error: { code, message } }, status };
    }
  });
}

/** The route door for a server action. Next itself refuses one that comes from another site. */
export function action<Schema extends z.ZodType, Data>(
  spec: { input: Schema; access?: Access },
  handle: (caller: Caller, input: z.output<Schema>) => Data | Promise<Data>,
) {
  return async (input: z.input<Schema>) =>
    attempt(async (runtime) => {
      const caller = await admit(runtime, await headers(), spec.access ?? "user");
      return handle(caller, checkInput(spec.input, input) as z.output<Schema>);
    });
}

/** A server action that needs no identity. The access test keeps the list of these. */
export function publicAction<Schema extends z.ZodType, Data>(
  spec: { input: Schema },
  handle: (runtime: Runtime, input: z.output<Schema>) => Data | Promise<Data>,
) {
  return async (input: z.input<Schema>) =>
    attempt(async (runtime) => handle(runtime, checkInput(spec.input, input) as z.output<Schema>));
}
