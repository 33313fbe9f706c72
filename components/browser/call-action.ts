import { unstable_rethrow } from "next/navigation";
import type { ActionResult } from "@/engine/errors";
import { UNREACHABLE } from "./failure";

/** A server action's result, with a lost connection reported like any other failure. */
export async function callAction<Data>(pending: Promise<ActionResult<Data>>): Promise<ActionResult<Data>> {
  try {
    return await pending;
  } catch (error) {
    unstable_rethrow(error);
    return { ok: false, error: UNREACHABLE };
  }
}
