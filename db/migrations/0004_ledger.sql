CREATE TABLE "daily_spend" (
	"user_id" text NOT NULL,
	"day" date NOT NULL,
	"micros" bigint NOT NULL,
	"owner_micros" bigint NOT NULL,
	"unpriced_tokens" bigint NOT NULL,
	CONSTRAINT "daily_spend_user_id_day_pk" PRIMARY KEY("user_id","day")
);
--> statement-breakpoint
CREATE TABLE "holds" (
	"id" text PRIMARY KEY NOT NULL,
	"user_id" text NOT NULL,
	"turn_id" text,
	"lease_until" timestamp with time zone NOT NULL,
	"hold" json NOT NULL,
	"micros" bigint NOT NULL,
	"owner_micros" bigint NOT NULL,
	"unpriced_tokens" bigint NOT NULL
);
--> statement-breakpoint
ALTER TABLE "tool_outputs" DROP CONSTRAINT "tool_outputs_conversation_id_id_pk";--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "summaries" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "tool_outputs" ADD COLUMN "answer_id" text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE "model_calls" ADD COLUMN "turn_id" text;--> statement-breakpoint
ALTER TABLE "model_calls" ADD COLUMN "saved_tokens" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_spend" ADD CONSTRAINT "daily_spend_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "holds" ADD CONSTRAINT "holds_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "daily_spend_by_day" ON "daily_spend" USING btree ("day");--> statement-breakpoint
CREATE INDEX "holds_by_user" ON "holds" USING btree ("user_id");--> statement-breakpoint
CREATE UNIQUE INDEX "tool_outputs_once" ON "tool_outputs" USING btree ("conversation_id","id","answer_id");--> statement-breakpoint
CREATE INDEX "model_calls_by_turn" ON "model_calls" USING btree ("turn_id") WHERE "model_calls"."turn_id" is not null;