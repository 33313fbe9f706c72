import { z } from "zod";
import { AppError } from "@/engine/errors";
import { MINUTE_MS, momentInWords } from "@/engine/time-zone";
import { defineTrigger } from "./trigger";

export const onceTrigger = defineTrigger({
  spec: z.strictObject({
    kind: z.literal("once"),
    at: z.iso.datetime({ offset: true, error: "must be an instant, such as 2027-01-04T08:00:00Z" }),
  }),
  describe: ({ at }, zone) => `Once, on ${momentInWords(Date.parse(at), zone)}`,
  check({ at }, { now, zone }) {
    if (Date.parse(at) > now - MINUTE_MS) return;
    throw new AppError("invalid", `That time has passed: it is now ${momentInWords(now, zone)} (${zone}).`);
  },
  first: ({ at }) => Date.parse(at),
  namesTheTime: () => true,
});
