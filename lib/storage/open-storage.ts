import type { Queries } from "@/db/scope";
import type { Config } from "@/lib/runtime/config";
import { readBlobSettings } from "./blob/blob-settings";
import { createBlobStorage } from "./blob/blob-storage";
import { createFolderStorage } from "./folder-storage";
import type { FileStorage } from "./storage";

export function openStorage({ env, dataDir }: Pick<Config, "env" | "dataDir">, db: Queries): FileStorage {
  const settings = readBlobSettings(env);
  return settings ? createBlobStorage(settings, dataDir, db) : createFolderStorage(dataDir, db);
}
