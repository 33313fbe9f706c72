/** Ψ, Ω and the SubCore tick by the clock. Nothing runs on a beat: whoever comes next works out those that passed. */
export const BEAT_MS = 30_000;

export const beatOf = (ms: number) => Math.floor(ms / BEAT_MS);

/** The share that is left of something which halves every `halfLife` beats. */
export const leftAfter = (beats: number, halfLife: number) => 2 ** (-beats / halfLife);
