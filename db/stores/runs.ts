import type { runs } from "../schema/runs";

export type RunRow = typeof runs.$inferSelect;
