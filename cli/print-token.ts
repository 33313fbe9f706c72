import { createToken } from "@/lib/auth/api-tokens";
import { newToken } from "@/lib/auth/schemas";
import { checkInput } from "@/lib/http/check-input";
import { withOwner } from "./with-owner";

/** Prints nothing else on standard output, so that a script can capture it. */
export function printToken(options: { name: string }): Promise<void> {
  const { name } = checkInput(newToken, options);
  return withOwner(async (owner) => console.log((await createToken(owner, name)).token));
}
