import { z } from "zod";
import { INCIDENTS, type IncidentKind } from "@/engine/surfaces/fault";
import { BOT_MODES, BOT_STATES, SURFACES } from "@/engine/surfaces/surface";
import { instant } from "@/lib/http/common-schemas";

const surface = z.enum(SURFACES, { error: `must be one of ${SURFACES.join(", ")}` });
const mode = z.enum(BOT_MODES, { error: 'must be "connect" or "webhook"' });

export const surfaceParams = z.object({ surface });

export const botRequest = z.object({
  mode: mode.default("connect").describe("`connect` needs no public address"),
  values: z
    .record(
      z.string().max(40),
      z
        .string({ error: "must be text" })
        .trim()
        .regex(/^[!-~]{0,500}$/, "must be copied whole, and holds no spaces"),
    )
    .default({})
    .describe("By the names of the bot's fields. One that is left out or empty stays as it was"),
});

export type BotRequest = z.infer<typeof botRequest>;

const botReply = z.object({
  surface,
  state: z.enum(["off", ...BOT_STATES]),
  problem: z.string().nullable(),
  identity: z
    .object({
      id: z.string(),
      name: z.string(),
      chatUrl: z.string().optional(),
      inviteUrl: z.string().optional(),
    })
    .nullable(),
  setup: z
    .object({
      source: z.enum(["saved", "environment"]).nullable(),
      mode,
      fields: z.array(
        z.object({
          name: z.string(),
          label: z.string(),
          env: z.string(),
          modes: z.array(mode),
          isSet: z.boolean(),
        }),
      ),
      webhookUrl: z.string(),
      heardAt: instant.nullable(),
      incidents: z.array(
        z.object({
          kind: z.enum(Object.keys(INCIDENTS) as IncidentKind[]),
          text: z.string(),
          count: z.number(),
          at: instant,
          detail: z.string().optional(),
        }),
      ),
    })
    .optional()
    .describe("For the owner alone"),
});

export const surfacesReply = z.object({
  bots: z.array(botReply),
  links: z.array(
    z.object({ id: z.string(), surface, name: z.string(), usedAt: instant, createdAt: instant }),
  ),
  waiting: z.number().describe("Your messages that are being sent, or wait for another try"),
  failed: z
    .array(
      z.object({
        id: z.string(),
        surface,
        kind: z.enum(["answer", "approval", "notification", "note"]),
        href: z.string().nullable(),
        problem: z.string(),
        at: instant,
      }),
    )
    .describe("What the outbox gave up on"),
});

export const linkCodeReply = z.object({ code: z.string(), expiresAt: instant });
