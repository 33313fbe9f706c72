import { z } from "zod";

// Only what a0p reads, and only what it cannot do without is required: other Bot API servers leave much out.

const id = z.union([z.number(), z.string()]).transform(String);
const maybe = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);
const words = maybe(z.string());
const flag = maybe(z.boolean());

const names = { first_name: words, last_name: words, username: words, title: words };
const party = z.object({ id, is_bot: flag, type: words, ...names });
const origin = z.object({
  sender_user: maybe(party),
  sender_user_name: words,
  sender_chat: maybe(party),
  chat: maybe(party),
});
const entities = maybe(
  z.array(
    z.object({
      type: z.string(),
      offset: z.number(),
      length: z.number(),
      url: words,
      language: words,
      user: maybe(party),
    }),
  ),
);
const file = z.object({
  file_id: z.string(),
  file_name: words,
  mime_type: words,
  file_size: maybe(z.number()),
});

const content = z.object({
  message_id: id,
  from: maybe(party),
  sender_chat: maybe(party),
  text: words,
  entities,
  caption: words,
  caption_entities: entities,
  photo: maybe(z.array(file)),
  document: maybe(file),
  voice: maybe(file),
  audio: maybe(file),
  video: maybe(file),
  video_note: maybe(file),
  sticker: maybe(z.object({ emoji: words })),
  location: maybe(z.object({ latitude: z.number(), longitude: z.number() })),
  venue: maybe(z.object({ title: words, address: words })),
  contact: maybe(z.object({ phone_number: words, ...names })),
  forum_topic_created: maybe(z.object({ name: z.string() })),
});

const message = content.extend({
  chat: party,
  message_thread_id: maybe(id),
  is_topic_message: flag,
  media_group_id: maybe(id),
  reply_to_message: maybe(content),
  external_reply: maybe(z.object({ origin: maybe(origin) })),
  quote: maybe(z.object({ text: z.string() })),
  // One that cannot be read is still a forward.
  forward_origin: origin.catch({}).optional(),
  forward_date: maybe(z.number()),
  forward_from: maybe(party),
  via_bot: maybe(party),
});

export const updateSchema = z.looseObject({
  message: message.optional(),
  edited_message: message.optional(),
  callback_query: z.object({ id, from: party, message: maybe(message), data: words }).optional(),
});

export type Party = z.infer<typeof party>;
export type Origin = z.infer<typeof origin>;
export type Content = z.infer<typeof content>;
export type Message = z.infer<typeof message>;
