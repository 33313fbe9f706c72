import { z } from "zod";
import { BINDING_LIMITS, EFFECTS } from "@/engine/resolver/binding";
import { CONFIG_STATES } from "@/engine/resolver/resolution";
import { cleanText } from "@/engine/text/clean-text";
import { textLine } from "@/lib/http/common-schemas";

const scope = z.string().min(1).max(400).describe("A place, as GET /api/resolver/places lists it");
const ref = z.string().min(1).max(200).describe("An item, as the preview names it");
const effect = z.enum(EFFECTS);

export const previewQuery = z.object({
  scope,
  write_like: z
    .enum(["true", "false"])
    .optional()
    .describe("Whether the flow may change something. True by default"),
});

export const bindingBody = z.object({
  scope,
  ref,
  effect: effect.nullable().describe("Null removes the binding"),
});
export const switchBody = z.object({ scope, ref, on: z.boolean() });
export const purposeBody = z.object({
  scope,
  purpose: textLine(BINDING_LIMITS.purposeChars).describe("Empty removes it"),
});

export const profileBody = z.object({
  name: textLine(BINDING_LIMITS.profileNameChars).min(1, "must not be empty"),
  text: z
    .string()
    .overwrite(cleanText)
    .trim()
    .min(1, "must not be empty")
    .max(BINDING_LIMITS.profileChars, `must be at most ${BINDING_LIMITS.profileChars} characters`),
});
export const cloneBody = profileBody.pick({ name: true });

export const profileReply = z.object({ id: z.string(), name: z.string(), text: z.string() });

export const bindingsReply = z.object({
  bindings: z.array(
    z.object({ scope, ref, effect, text: z.string().nullable().describe("A purpose's words") }),
  ),
});

export const placesReply = z.object({
  places: z.array(z.object({ scope, group: z.string(), label: z.string(), bindings: z.int() })),
});

const item = z.object({
  ref,
  label: z.string(),
  available: z.boolean().describe("It exists, is switched on and is connected"),
  permitted: z.boolean().describe("This place may have it"),
  scope: z.string().describe("Whose word decided: a place, or `core`"),
  provenance: z.string(),
  reason: z.string(),
  explanation: z.string().describe("The reason in plain words"),
  binding: effect.nullable().describe("This place's own"),
});

const lists = <Each extends z.ZodType>(each: Each) =>
  z.object({ included: z.array(each), excluded: z.array(each) });

export const previewReply = z.object({
  scope,
  label: z.string(),
  scope_layers: z
    .array(z.object({ scope, label: z.string() }))
    .describe("Widest first, ending with this place"),
  in_room: z.boolean(),
  purpose: z.string().nullable().describe("This place's own"),
  routing_status: z.enum(["matched", "unmapped"]),
  effective_context: lists(item.extend({ kind: z.string(), content_policy: z.string() })),
  effective_skills: lists(
    item.extend({ skill_name: z.string(), class: z.enum(["runtime-core", "scoped-workflow"]) }),
  ),
  effective_capabilities: lists(
    item.extend({
      capability: z.string(),
      config_state: z.enum(CONFIG_STATES),
      approval_required: z.boolean(),
      tools: z.array(z.string()),
    }),
  ),
});

export type Preview = z.infer<typeof previewReply>;
