ALTER TABLE "turns" ALTER COLUMN "slot" DROP NOT NULL;--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "client_instructions" text DEFAULT '' NOT NULL;--> statement-breakpoint
CREATE INDEX "entries_by_parent" ON "entries" USING btree ("conversation_id","parent_id");