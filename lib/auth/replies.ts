import { z } from "zod";
import { instant } from "@/lib/http/common-schemas";

export const userReply = z.object({
  id: z.string(),
  email: z.string().nullable(),
  role: z.enum(["owner", "member"]),
});

export const invitationReply = z.object({ id: z.string(), name: z.string(), expiresAt: instant });
