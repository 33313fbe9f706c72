import path from "node:path";
import type { Config } from "./config";

export const migrationsFolderOf = ({ env }: Config) =>
  path.join(/* turbopackIgnore: true */ env.A0P_ROOT ?? process.cwd(), "db/migrations");
