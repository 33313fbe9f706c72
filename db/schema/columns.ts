import { bigint, customType, timestamp } from "drizzle-orm/pg-core";

export const instant = (name: string) => timestamp(name, { withTimezone: true });
export const createdAt = () => instant("created_at").notNull().defaultNow();
export const bytes = customType<{ data: Buffer }>({ dataType: () => "bytea" });
export const arrivalNumber = () => bigint("number", { mode: "number" }).generatedAlwaysAsIdentity();
