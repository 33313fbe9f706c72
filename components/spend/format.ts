/** Two significant digits below ten cents, so that a cheap answer never reads as free. */
export function formatUsd(usd: number): string {
  const digits =
    usd < 0.1 ? { maximumSignificantDigits: 2 } : { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  return `$${usd.toLocaleString("en-US", digits)}`;
}

export const formatTokens = (tokens: number) =>
  tokens.toLocaleString("en-US", { notation: "compact", maximumFractionDigits: 1 });

export const formatDay = (day: string) =>
  new Date(day).toLocaleDateString("en-GB", { day: "numeric", month: "short", timeZone: "UTC" });

export const formatMonth = (month: string) =>
  new Date(`${month}-01`).toLocaleDateString("en-GB", { month: "long", year: "numeric", timeZone: "UTC" });
