CREATE TABLE "api_requests" (
	"conversation_id" text NOT NULL,
	"message_id" text NOT NULL,
	"user_id" text NOT NULL,
	"history_digest" text NOT NULL,
	"request_digest" text NOT NULL,
	"idempotency_key" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "api_requests_conversation_id_message_id_pk" PRIMARY KEY("conversation_id","message_id")
);
--> statement-breakpoint
CREATE TABLE "hooks" (
	"id" text PRIMARY KEY NOT NULL,
	"user_id" text NOT NULL,
	"name" text NOT NULL,
	"url" text NOT NULL,
	"points" json NOT NULL,
	"tools" json NOT NULL,
	"enabled" boolean NOT NULL,
	"sealed_secret" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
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
CREATE TABLE "projects" (
	"id" text PRIMARY KEY NOT NULL,
	"user_id" text NOT NULL,
	"name" text NOT NULL,
	"instructions" text NOT NULL,
	"files" json NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
ALTER TABLE "tool_outputs" DROP CONSTRAINT "tool_outputs_conversation_id_id_pk";--> statement-breakpoint
ALTER TABLE "turns" ALTER COLUMN "slot" DROP NOT NULL;--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "client_instructions" text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "summaries" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "pins" json DEFAULT '[]'::json NOT NULL;--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "project_id" text;--> statement-breakpoint
ALTER TABLE "tool_outputs" ADD COLUMN "answer_id" text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE "model_calls" ADD COLUMN "turn_id" text;--> statement-breakpoint
ALTER TABLE "model_calls" ADD COLUMN "saved_tokens" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "api_requests" ADD CONSTRAINT "api_requests_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "hooks" ADD CONSTRAINT "hooks_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "daily_spend" ADD CONSTRAINT "daily_spend_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "holds" ADD CONSTRAINT "holds_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "projects" ADD CONSTRAINT "projects_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "api_requests_by_history" ON "api_requests" USING btree ("user_id","history_digest","created_at");--> statement-breakpoint
CREATE UNIQUE INDEX "api_requests_by_key" ON "api_requests" USING btree ("user_id","idempotency_key") WHERE "api_requests"."idempotency_key" is not null;--> statement-breakpoint
CREATE INDEX "hooks_by_user" ON "hooks" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "daily_spend_by_day" ON "daily_spend" USING btree ("day");--> statement-breakpoint
CREATE INDEX "holds_by_user" ON "holds" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "projects_by_user" ON "projects" USING btree ("user_id");--> statement-breakpoint
ALTER TABLE "conversations" ADD CONSTRAINT "conversations_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "conversations_by_project" ON "conversations" USING btree ("project_id") WHERE "conversations"."project_id" is not null;--> statement-breakpoint
CREATE INDEX "entries_by_parent" ON "entries" USING btree ("conversation_id","parent_id");--> statement-breakpoint
CREATE UNIQUE INDEX "tool_outputs_once" ON "tool_outputs" USING btree ("conversation_id","id","answer_id");--> statement-breakpoint
CREATE INDEX "model_calls_by_turn" ON "model_calls" USING btree ("turn_id") WHERE "model_calls"."turn_id" is not null;