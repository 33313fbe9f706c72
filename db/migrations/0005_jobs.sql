CREATE TABLE "automation_tasks" (
	"id" text PRIMARY KEY NOT NULL,
	"user_id" text NOT NULL,
	"name" text NOT NULL,
	"spec" text NOT NULL,
	"slot" text,
	"budget_micros" bigint NOT NULL,
	"status" text NOT NULL,
	"resumes_as" text,
	"steps" json DEFAULT '[]'::json NOT NULL,
	"result" text,
	"error" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "brain_presets" (
	"user_id" text NOT NULL,
	"id" text NOT NULL,
	"name" text NOT NULL,
	"description" text NOT NULL,
	"stages" json NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "brain_presets_user_id_id_pk" PRIMARY KEY("user_id","id")
);
--> statement-breakpoint
CREATE TABLE "model_registry" (
	"user_id" text NOT NULL,
	"id" text NOT NULL,
	"name" text NOT NULL,
	"format" text NOT NULL,
	"base_url" text NOT NULL,
	"models" json NOT NULL,
	"notes" text NOT NULL,
	CONSTRAINT "model_registry_user_id_id_pk" PRIMARY KEY("user_id","id")
);
--> statement-breakpoint
CREATE TABLE "discovery_drafts" (
	"id" text PRIMARY KEY NOT NULL,
	"user_id" text NOT NULL,
	"source" text NOT NULL,
	"title" text NOT NULL,
	"summary" text NOT NULL,
	"url" text,
	"topic" text,
	"relevance" real NOT NULL,
	"about_id" text,
	"conversation_id" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "heartbeat_tasks" (
	"user_id" text NOT NULL,
	"id" text NOT NULL,
	"task" json NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "heartbeat_tasks_user_id_id_pk" PRIMARY KEY("user_id","id")
);
--> statement-breakpoint
CREATE TABLE "heartbeats" (
	"user_id" text PRIMARY KEY NOT NULL,
	"due_at" timestamp with time zone DEFAULT now() NOT NULL,
	"earliest_at" timestamp with time zone DEFAULT now() NOT NULL,
	"chain_checked_at" timestamp with time zone DEFAULT 'epoch' NOT NULL,
	"chain_checks" json DEFAULT '[]'::json NOT NULL
);
--> statement-breakpoint
CREATE TABLE "seen_findings" (
	"user_id" text NOT NULL,
	"digest" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "seen_findings_user_id_digest_pk" PRIMARY KEY("user_id","digest")
);
--> statement-breakpoint
CREATE TABLE "hub_line_ups" (
	"id" text PRIMARY KEY NOT NULL,
	"user_id" text NOT NULL,
	"name" text NOT NULL,
	"line_up" json NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "notifications" (
	"id" text PRIMARY KEY NOT NULL,
	"number" bigint GENERATED ALWAYS AS IDENTITY (sequence name "notifications_number_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"user_id" text NOT NULL,
	"key" text NOT NULL,
	"kind" text NOT NULL,
	"title" text NOT NULL,
	"body" text NOT NULL,
	"href" text,
	"conversation_id" text,
	"urgent" boolean NOT NULL,
	"push_owed" boolean NOT NULL,
	"read" boolean DEFAULT false NOT NULL,
	"deleted" boolean DEFAULT false NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "push_devices" (
	"id" text PRIMARY KEY NOT NULL,
	"user_id" text NOT NULL,
	"name" text NOT NULL,
	"digest" text NOT NULL,
	"sealed_subscription" text NOT NULL,
	"pushed_at" timestamp with time zone,
	"problem" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "run_steps" (
	"run_id" text NOT NULL,
	"name" text NOT NULL,
	"title" text NOT NULL,
	"status" text NOT NULL,
	"delivery" integer NOT NULL,
	"fence" integer NOT NULL,
	"takeovers" integer DEFAULT 0 NOT NULL,
	"lease_until" timestamp with time zone DEFAULT now() NOT NULL,
	"written" text DEFAULT '' NOT NULL,
	"result" json,
	"turn_id" text,
	"conversation_id" text,
	"cost_micros" bigint,
	"error" text,
	"error_code" text,
	"started_at" timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
	"ended_at" timestamp with time zone,
	CONSTRAINT "run_steps_run_id_name_pk" PRIMARY KEY("run_id","name")
);
--> statement-breakpoint
CREATE TABLE "runs" (
	"id" text PRIMARY KEY NOT NULL,
	"user_id" text NOT NULL,
	"job" text NOT NULL,
	"key" text NOT NULL,
	"title" text NOT NULL,
	"input" json NOT NULL,
	"started_by" text NOT NULL,
	"origin" text NOT NULL,
	"lineage" json NOT NULL,
	"conversation_id" text,
	"budget_micros" bigint,
	"for_turn_id" text,
	"for_run_id" text,
	"routine" boolean DEFAULT false NOT NULL,
	"status" text NOT NULL,
	"held_because" text,
	"cancelling" boolean DEFAULT false NOT NULL,
	"delivery" integer DEFAULT 1 NOT NULL,
	"lease_until" timestamp with time zone DEFAULT now() NOT NULL,
	"counted" boolean DEFAULT false NOT NULL,
	"result" json,
	"error" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"ended_at" timestamp with time zone
);
--> statement-breakpoint
CREATE TABLE "schedules" (
	"id" text PRIMARY KEY NOT NULL,
	"user_id" text NOT NULL,
	"name" text NOT NULL,
	"trigger" json NOT NULL,
	"action" json NOT NULL,
	"slot" text,
	"budget_micros" bigint NOT NULL,
	"tools" json NOT NULL,
	"status" text NOT NULL,
	"paused_because" text,
	"due_at" timestamp with time zone,
	"cursor" json,
	"secret_digest" text,
	"failures" integer DEFAULT 0 NOT NULL,
	"last_runs" json DEFAULT '[]'::json NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "webhook_deliveries" (
	"number" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "webhook_deliveries_number_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"schedule_id" text NOT NULL,
	"user_id" text NOT NULL,
	"key" text,
	"body" text,
	"received_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
DROP INDEX "transcript_scans_running";--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "preset_id" text;--> statement-breakpoint
ALTER TABLE "model_calls" ADD COLUMN "run_id" text;--> statement-breakpoint
ALTER TABLE "turns" ADD COLUMN "charter" json;--> statement-breakpoint
ALTER TABLE "automation_tasks" ADD CONSTRAINT "automation_tasks_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "brain_presets" ADD CONSTRAINT "brain_presets_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "model_registry" ADD CONSTRAINT "model_registry_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "discovery_drafts" ADD CONSTRAINT "discovery_drafts_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "discovery_drafts" ADD CONSTRAINT "discovery_drafts_about_id_conversations_id_fk" FOREIGN KEY ("about_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "discovery_drafts" ADD CONSTRAINT "discovery_drafts_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "heartbeat_tasks" ADD CONSTRAINT "heartbeat_tasks_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "heartbeats" ADD CONSTRAINT "heartbeats_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "seen_findings" ADD CONSTRAINT "seen_findings_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "hub_line_ups" ADD CONSTRAINT "hub_line_ups_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "notifications" ADD CONSTRAINT "notifications_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "push_devices" ADD CONSTRAINT "push_devices_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "run_steps" ADD CONSTRAINT "run_steps_run_id_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."runs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "runs" ADD CONSTRAINT "runs_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "schedules" ADD CONSTRAINT "schedules_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "webhook_deliveries" ADD CONSTRAINT "webhook_deliveries_schedule_id_schedules_id_fk" FOREIGN KEY ("schedule_id") REFERENCES "public"."schedules"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "automations_by_user" ON "automation_tasks" USING btree ("user_id","created_at");--> statement-breakpoint
CREATE INDEX "discoveries_by_user" ON "discovery_drafts" USING btree ("user_id","created_at");--> statement-breakpoint
CREATE INDEX "discoveries_by_subject" ON "discovery_drafts" USING btree ("about_id") WHERE "discovery_drafts"."about_id" is not null;--> statement-breakpoint
CREATE INDEX "discoveries_by_conversation" ON "discovery_drafts" USING btree ("conversation_id") WHERE "discovery_drafts"."conversation_id" is not null;--> statement-breakpoint
CREATE INDEX "heartbeats_due" ON "heartbeats" USING btree ("due_at");--> statement-breakpoint
CREATE INDEX "heartbeats_to_check" ON "heartbeats" USING btree ("chain_checked_at");--> statement-breakpoint
CREATE UNIQUE INDEX "hub_line_ups_by_name" ON "hub_line_ups" USING btree ("user_id","name");--> statement-breakpoint
CREATE UNIQUE INDEX "notifications_once" ON "notifications" USING btree ("user_id","key");--> statement-breakpoint
CREATE INDEX "notifications_by_user" ON "notifications" USING btree ("user_id","number");--> statement-breakpoint
CREATE INDEX "notifications_owed" ON "notifications" USING btree ("user_id") WHERE "notifications"."push_owed";--> statement-breakpoint
CREATE UNIQUE INDEX "push_devices_once" ON "push_devices" USING btree ("user_id","digest");--> statement-breakpoint
CREATE INDEX "run_steps_by_conversation" ON "run_steps" USING btree ("conversation_id") WHERE "run_steps"."conversation_id" is not null;--> statement-breakpoint
CREATE UNIQUE INDEX "runs_once" ON "runs" USING btree ("user_id","job","key");--> statement-breakpoint
CREATE INDEX "runs_by_user" ON "runs" USING btree ("user_id","created_at");--> statement-breakpoint
CREATE INDEX "runs_by_origin" ON "runs" USING btree ("user_id","origin","created_at");--> statement-breakpoint
CREATE INDEX "runs_by_conversation" ON "runs" USING btree ("conversation_id") WHERE "runs"."conversation_id" is not null;--> statement-breakpoint
CREATE INDEX "runs_for_turn" ON "runs" USING btree ("for_turn_id") WHERE "runs"."for_turn_id" is not null;--> statement-breakpoint
CREATE INDEX "runs_for_run" ON "runs" USING btree ("for_run_id") WHERE "runs"."for_run_id" is not null;--> statement-breakpoint
CREATE INDEX "runs_to_count" ON "runs" USING btree ("user_id") WHERE not "runs"."counted";--> statement-breakpoint
CREATE INDEX "runs_open" ON "runs" USING btree ("user_id") WHERE "runs"."status" in ('queued', 'running', 'waiting');--> statement-breakpoint
CREATE INDEX "schedules_by_user" ON "schedules" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "schedules_due" ON "schedules" USING btree ("due_at") WHERE "schedules"."due_at" is not null;--> statement-breakpoint
CREATE UNIQUE INDEX "schedules_by_secret" ON "schedules" USING btree ("secret_digest");--> statement-breakpoint
CREATE UNIQUE INDEX "webhook_deliveries_once" ON "webhook_deliveries" USING btree ("schedule_id","key");--> statement-breakpoint
CREATE INDEX "model_calls_by_run" ON "model_calls" USING btree ("run_id") WHERE "model_calls"."run_id" is not null;--> statement-breakpoint
ALTER TABLE "imports" DROP COLUMN "attempts";--> statement-breakpoint
ALTER TABLE "transcript_scans" DROP COLUMN "lease_until";--> statement-breakpoint
ALTER TABLE "transcript_scans" DROP COLUMN "fence";--> statement-breakpoint
ALTER TABLE "transcript_scans" DROP COLUMN "attempts";--> statement-breakpoint
-- Imports and scans that were under way go on as runs, from where they had got to.
INSERT INTO "runs" ("id", "user_id", "job", "key", "title", "input", "started_by", "origin", "lineage", "status", "cancelling", "created_at")
SELECT "id", "user_id", 'import', "id", "filename", json_build_object('id', "id"), 'user', 'import', '["import"]', 'queued', "cancelled", "created_at"
FROM "imports" WHERE "status" = 'running';--> statement-breakpoint
INSERT INTO "runs" ("id", "user_id", "job", "key", "title", "input", "started_by", "origin", "lineage", "status", "created_at")
SELECT "id", "user_id", 'scan', "id", "slug", json_build_object('id', "id", 'slug', "slug"), 'user', 'scan', '["scan"]', 'queued', "created_at"
FROM "transcript_scans" WHERE "status" = 'running';
--> statement-breakpoint
INSERT INTO "heartbeats" ("user_id") SELECT "id" FROM "users";
