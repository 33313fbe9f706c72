import { unstable_rethrow } from "next/navigation";
import type { ActionResult } from "@/engine/errors";
import { forPeople, UNREACHABLE } from "./failure";

/** A server action's result, with a lost connection reported like any other failure. */
export async function callAction<Data>(pending: Promise<ActionResult<Data>>): Promise<ActionResult<Data>> {
  try {
    const result = await pending;
    return result.ok ? result : { ok: false, error: forPeople(result.error) };
  } catch (error) {
    unstable_rethrow(error);
    return { ok: false, error: UNREACHABLE };
  }
}
