import { z } from "zod";
import { createToken, listTokens } from "@/lib/auth/api-tokens";
import { newToken } from "@/lib/auth/schemas";
import { instant } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    summary: "List your API tokens",
    reply: z.object({ tokens: z.array(z.object({ id: z.string(), name: z.string(), createdAt: instant })) }),
  },
  async (caller) => ({
    tokens: await listTokens(caller),
  }),
);

export const POST = route(
  {
    summary: "Make an API token, which is shown only now",
    body: newToken,
    reply: z.object({ id: z.string(), name: z.string(), token: z.string() }),
  },
  (caller, { body }) => createToken(caller, body.name),
);
