// What a message must end with for the benchmark's model to do more than answer at once.

export const STALL = "stall once";

/** It then writes five words a second, until `/end-drips` is fetched. */
export const DRIP = "take your time";

export const callCue = (name: string, input: string) => `please call ${name} ${input}`;

export function toolAskedFor(message: string): { name: string; arguments: string } | undefined {
  const [, name, input] = /please call (\S+) (\{.*\})$/.exec(message) ?? [];
  return name && input ? { name, arguments: input } : undefined;
}
