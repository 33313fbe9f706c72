import { createToken, listTokens } from "@/lib/auth/api-tokens";
import { newToken } from "@/lib/auth/schemas";
import { route } from "@/lib/http/route";

export const GET = route({ summary: "List your API tokens" }, async (caller) => ({
  tokens: await listTokens(caller),
}));

export const POST = route(
  { summary: "Make an API token, which is shown only now", body: newToken },
  (caller, { body }) => createToken(caller, body.name),
);
