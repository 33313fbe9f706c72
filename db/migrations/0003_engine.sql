CREATE TABLE "engine_states" (
	"user_id" text NOT NULL,
	"key" text NOT NULL,
	"state" json NOT NULL,
	CONSTRAINT "engine_states_user_id_key_pk" PRIMARY KEY("user_id","key")
);
--> statement-breakpoint
CREATE TABLE "undigested_turns" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"user_id" text NOT NULL,
	"conversation_id" text NOT NULL,
	"answer_id" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "log_entries" (
	"id" bigserial PRIMARY KEY NOT NULL,
	"user_id" text NOT NULL,
	"at" timestamp with time zone NOT NULL,
	"stream" text,
	"in_master" boolean NOT NULL,
	"subsystem" text NOT NULL,
	"event" text NOT NULL,
	"summary" text NOT NULL,
	"data" json NOT NULL,
	"conversation_id" text
);
--> statement-breakpoint
ALTER TABLE "engine_states" ADD CONSTRAINT "engine_states_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "undigested_turns" ADD CONSTRAINT "undigested_turns_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "log_entries" ADD CONSTRAINT "log_entries_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "log_entries" ADD CONSTRAINT "log_entries_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "undigested_turns_by_user" ON "undigested_turns" USING btree ("user_id","seq");--> statement-breakpoint
CREATE INDEX "log_entries_by_user" ON "log_entries" USING btree ("user_id","id");--> statement-breakpoint
CREATE INDEX "log_entries_by_conversation" ON "log_entries" USING btree ("conversation_id") WHERE "log_entries"."conversation_id" is not null;