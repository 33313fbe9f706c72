export const ALERT_LEVELS = { raise: 0.8, clear: 0.2 };

/** Whether a value raises or clears its alert. Between the two levels it leaves the alert as it was. */
export function alertChange(value: number): boolean | undefined {
  if (value >= ALERT_LEVELS.raise) return true;
  return value <= ALERT_LEVELS.clear ? false : undefined;
}
