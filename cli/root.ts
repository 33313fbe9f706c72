import { dirname } from "node:path";

/** The checkout or the package. `bin.js` names it, because the compiled command line lies elsewhere than this file. */
export const ROOT = process.env.A0P_ROOT ?? dirname(import.meta.dirname);

/** Where a0p was installed. It differs from `ROOT` when a copy is run. */
export const PACKAGE = process.env.A0P_PACKAGE ?? ROOT;
