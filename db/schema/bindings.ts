import { sql } from "drizzle-orm";
import { index, json, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import type { Effect } from "@/engine/resolver/binding";
import type { ScopeKey } from "@/engine/resolver/scope";
import type { Room } from "@/engine/surfaces/room";
import { userId } from "./accounts";
import { createdAt } from "./columns";
import { conversations } from "./conversations";
import { mcpServers } from "./mcp";
import { projects } from "./projects";
import { skills } from "./skills";

export const profiles = pgTable(
  "profiles",
  {
    id: text("id").primaryKey(),
    userId: userId(),
    name: text("name").notNull(),
    text: text("text").notNull(),
    createdAt: createdAt(),
  },
  (table) => [index("profiles_by_user").on(table.userId)],
);

const cascade = { onDelete: "cascade" } as const;

export const bindings = pgTable(
  "bindings",
  {
    userId: userId(),
    scope: text("scope").$type<ScopeKey>().notNull(),
    ref: text("ref").notNull(),
    effect: text("effect").$type<Effect>().notNull(),
    text: text("text"),
    /** A room outlasts its conversations, and its bindings must still be found then. */
    room: json("room").$type<Room>(),
    /** The rows that `scope` and `ref` name, so that a binding is deleted with them. */
    projectId: text("project_id").references(() => projects.id, cascade),
    conversationId: text("conversation_id").references(() => conversations.id, cascade),
    profileId: text("profile_id").references(() => profiles.id, cascade),
    skillId: text("skill_id").references(() => skills.id, cascade),
    serverId: text("server_id").references(() => mcpServers.id, cascade),
    createdAt: createdAt(),
  },
  (table) => [
    primaryKey({ columns: [table.userId, table.scope, table.ref] }),
    index("bindings_by_conversation")
      .on(table.conversationId)
      .where(sql`${table.conversationId} is not null`),
  ],
);
