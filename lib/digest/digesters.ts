import type { Digester } from "./digester";

/** In the order in which they run. A later one reads what an earlier one wrote. */
export const DIGESTERS: readonly Digester[] = [];
