import { and, eq, sql } from "drizzle-orm";
import type { CoreSpec } from "@/engine/tensor/core";
import { tensors } from "../schema/tensors";
import type { Change, Scope } from "../scope";

const CELL_BYTES = 4;

export async function readTensor(
  { db, userId }: Scope,
  key: CoreSpec["key"],
): Promise<Float64Array | undefined> {
  const [row] = await db
    .select({ cells: tensors.cells })
    .from(tensors)
    .where(and(eq(tensors.userId, userId), eq(tensors.key, key)));
  if (!row) return undefined;
  const tensor = new Float64Array(row.cells.length / CELL_BYTES);
  for (let at = 0; at < tensor.length; at++) tensor[at] = row.cells.readFloatLE(at * CELL_BYTES);
  return tensor;
}

export function saveTensor(change: Change, key: CoreSpec["key"], tensor: Float64Array): void {
  const cells = Buffer.alloc(tensor.length * CELL_BYTES);
  for (let at = 0; at < tensor.length; at++) cells.writeFloatLE(tensor[at] ?? 0, at * CELL_BYTES);
  change.write(
    change.db
      .insert(tensors)
      .values({ userId: change.userId, key, cells })
      .onConflictDoUpdate({ target: [tensors.userId, tensors.key], set: { cells: sql`excluded.cells` } }),
  );
}
