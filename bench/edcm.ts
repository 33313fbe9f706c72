// `npm run bench:features` runs this too. Alone: `npx tsx bench/edcm.ts`.
import { breakdownRows, friendlyRows } from "./edcm/accuracy";
import { speedRows } from "./edcm/speed";

console.log("\n| EDCM | Result | Target | Met |\n| --- | --- | --- | --- |");
for (const [measure, result, target = "", met] of [...speedRows(), ...breakdownRows(), ...friendlyRows()])
  console.log(`| ${measure} | ${result} | ${target} | ${met === undefined ? "" : met ? "yes" : "NO"} |`);
