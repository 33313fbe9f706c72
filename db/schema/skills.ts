import { sql } from "drizzle-orm";
import { boolean, index, integer, json, pgTable, primaryKey, text, uniqueIndex } from "drizzle-orm/pg-core";
import type { BundledFile, Provenance, SkillFields } from "@/engine/skills/skill";
import { userId } from "./accounts";
import { bytes, createdAt, instant } from "./columns";

export const skills = pgTable(
  "skills",
  {
    id: text("id").primaryKey(),
    userId: userId(),
    name: text("name").notNull(),
    /** The version in force, unless the skill is deprecated. */
    approvedVersion: integer("approved_version"),
    /** A number is never given twice, so an approval cannot land on another text than the one that was read. */
    lastVersion: integer("last_version").notNull(),
    deprecated: boolean("deprecated").notNull().default(false),
    uses: integer("uses").notNull().default(0),
    lastUsedAt: instant("last_used_at"),
    createdAt: createdAt(),
  },
  (table) => [uniqueIndex("skills_by_name").on(table.userId, table.name)],
);

const skillId = () =>
  text("skill_id")
    .notNull()
    .references(() => skills.id, { onDelete: "cascade" });

/** A version's text and files never change. */
export const skillVersions = pgTable(
  "skill_versions",
  {
    skillId: skillId(),
    version: integer("version").notNull(),
    userId: text("user_id").notNull(),
    description: text("description").notNull(),
    fields: json("fields").$type<SkillFields>().notNull(),
    body: text("body").notNull(),
    files: json("files").$type<BundledFile[]>().notNull(),
    /** Of the text and the files. */
    digest: text("digest").notNull(),
    provenance: text("provenance").$type<Provenance>().notNull(),
    /** Its path in what was imported. */
    source: text("source"),
    warnings: json("warnings").$type<string[]>().notNull(),
    /** The answer that proposed it. */
    conversationId: text("conversation_id"),
    answerId: text("answer_id"),
    /** That conversation had read outside content. */
    untrusted: boolean("untrusted").notNull().default(false),
    approvedAt: instant("approved_at"),
    createdAt: createdAt(),
  },
  (table) => [
    primaryKey({ columns: [table.skillId, table.version] }),
    index("skill_versions_drawn").on(table.userId).where(sql`${table.conversationId} is not null`),
  ],
);

/** Kept out of the workspace until the agent asks for an approved version's. Versions share what they have in common. */
export const skillFiles = pgTable(
  "skill_files",
  {
    skillId: skillId(),
    sha256: text("sha256").notNull(),
    userId: text("user_id").notNull(),
    content: bytes("content").notNull(),
  },
  (table) => [primaryKey({ columns: [table.skillId, table.sha256] })],
);
