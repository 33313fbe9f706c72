/** What the clients and the stand-ins saw, kept apart from anything that the product stores. */
export function newRecords() {
  return {
    /** `{ tag, kind, conversationId, text, accepted, heard }` */
    messages: [],
    /** `{ tag, status, exitCode }`, of those that the terminal accepted. */
    commands: [],
    /** `{ tag, kind, outcome }`, of those that were accepted. */
    schedules: [],
    /** By tag: what the user said to its approval, noted before it is sent. */
    decisions: new Map<string, boolean>(),
    /** `{ tag, approved }`, for each request that reached the outside site. */
    visits: [],
    /** `{ person, billedMicros, limitMicros }`, for each call that took a bill past a limit. */
    overruns: [],
    webhooks: 0,
    /** Runs that asked whether to go on. */
    letGoOn: 0,
    /** By status and code. */
    refusals: new Map<string, number>(),
    /** Replies that no client should ever get, and waits that did not end. */
    surprises: [] as string[],
  };
}

export const countIn = (counts: Map<string, number>, key: string) =>
  counts.set(key, (counts.get(key) ?? 0) + 1);

/** Each piece of work has a tag, which names its person and goes wherever the work does. */
export const TAG = /\b(p\d+)w\d+\b/;
