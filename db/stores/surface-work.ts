import { union } from "drizzle-orm/pg-core";
import type { Surface } from "@/engine/surfaces/surface";
import type { Queries } from "../scope";
import { surfacesWithUnhandled } from "./surface-inbox";
import { surfacesWithLetters } from "./surface-outbox";

/** The apps for which a message waits to be handled, or is about to be sent. */
export async function surfacesWithWork(db: Queries): Promise<Surface[]> {
  return (await union(surfacesWithUnhandled(db), surfacesWithLetters(db))).map(({ surface }) => surface);
}
