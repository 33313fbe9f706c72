export const TICK = { fill: "var(--muted-foreground)", fontSize: 12 };
export const AXIS = { tick: TICK, tickLine: false, axisLine: false };
export const TOOLTIP = {
  background: "var(--card)",
  border: "1px solid var(--border)",
  borderRadius: 12,
  fontSize: 13,
};
export const STILL = { isAnimationActive: false };
