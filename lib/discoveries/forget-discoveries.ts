import { removeDiscoveriesAbout } from "@/db/stores/discoveries";
import type { Forgetter } from "@/lib/memory/forgetter";

/** A draft holds a conversation's title and figures, and no message's words. */
export const forgetDiscoveries: Forgetter = (change, gone) => {
  const whole = gone.flatMap(({ conversationId, messageIds }) => (messageIds ? [] : conversationId));
  if (whole.length > 0) removeDiscoveriesAbout(change, whole);
};
