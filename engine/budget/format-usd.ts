/** Two significant digits below ten cents, so that a cheap answer never reads as free. */
export function formatUsd(usd: number): string {
  const digits =
    usd > 0 && usd < 0.1
      ? { maximumSignificantDigits: 2 }
      : { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  return `$${usd.toLocaleString("en-US", digits)}`;
}
