import { dirname } from "node:path";

/** The checkout or the package. `bin.js` names it, because the compiled command line lies elsewhere than this file. */
export const ROOT = process.env.A0P_ROOT ?? dirname(import.meta.dirname);
