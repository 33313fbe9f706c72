export const clamp01 = (value: number) => Math.min(1, Math.max(0, value));

/** To four places, which is all that is shown or compared. Adding 0 turns −0 into 0. */
export const rounded = (value: number) => Math.round(value * 1e4) / 1e4 + 0;

export const mean = (values: readonly number[]) =>
  values.reduce((sum, value) => sum + value, 0) / values.length;
