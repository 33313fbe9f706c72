CREATE TABLE "bandit_correlations" (
	"conversation_id" text NOT NULL,
	"answer_id" text NOT NULL,
	"user_id" text NOT NULL,
	"seq" bigserial NOT NULL,
	"tool_arm" text,
	"model_arm" text NOT NULL,
	"ptca_arm" text,
	"pcna_arm" text,
	"joint_reward" double precision NOT NULL,
	"lesson" json NOT NULL,
	CONSTRAINT "bandit_correlations_conversation_id_answer_id_pk" PRIMARY KEY("conversation_id","answer_id")
);
--> statement-breakpoint
CREATE TABLE "ratings" (
	"conversation_id" text NOT NULL,
	"answer_id" text NOT NULL,
	"user_id" text NOT NULL,
	"rating" text NOT NULL,
	CONSTRAINT "ratings_conversation_id_answer_id_pk" PRIMARY KEY("conversation_id","answer_id")
);
--> statement-breakpoint
CREATE TABLE "edcm_firings" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"user_id" text NOT NULL,
	"conversation_id" text NOT NULL,
	"answer_id" text NOT NULL,
	"at" timestamp with time zone NOT NULL,
	"directive" text NOT NULL,
	"value" double precision NOT NULL,
	"threshold" double precision NOT NULL,
	"evidence" json NOT NULL,
	"after" double precision,
	"next" double precision,
	"outcome" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "edcm_snapshots" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"user_id" text NOT NULL,
	"conversation_id" text NOT NULL,
	"answer_id" text NOT NULL,
	"at" timestamp with time zone NOT NULL,
	"before" json NOT NULL,
	"after" json,
	"alerts" json NOT NULL,
	"operators" json NOT NULL,
	"not_english" boolean NOT NULL
);
--> statement-breakpoint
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
CREATE TABLE "replays" (
	"id" text PRIMARY KEY NOT NULL,
	"user_id" text NOT NULL,
	"conversation_id" text NOT NULL,
	"answer_id" text NOT NULL,
	"settings" json NOT NULL,
	"status" text NOT NULL,
	"stop_requested" boolean DEFAULT false NOT NULL,
	"lease_until" timestamp with time zone NOT NULL,
	"comparison" json NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "tensors" (
	"user_id" text NOT NULL,
	"key" text NOT NULL,
	"cells" "bytea" NOT NULL,
	CONSTRAINT "tensors_user_id_key_pk" PRIMARY KEY("user_id","key")
);
--> statement-breakpoint
ALTER TABLE "bandit_correlations" ADD CONSTRAINT "bandit_correlations_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ratings" ADD CONSTRAINT "ratings_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "edcm_firings" ADD CONSTRAINT "edcm_firings_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "edcm_firings" ADD CONSTRAINT "edcm_firings_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "edcm_snapshots" ADD CONSTRAINT "edcm_snapshots_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "edcm_snapshots" ADD CONSTRAINT "edcm_snapshots_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "engine_states" ADD CONSTRAINT "engine_states_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "undigested_turns" ADD CONSTRAINT "undigested_turns_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "log_entries" ADD CONSTRAINT "log_entries_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "log_entries" ADD CONSTRAINT "log_entries_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "replays" ADD CONSTRAINT "replays_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "replays" ADD CONSTRAINT "replays_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tensors" ADD CONSTRAINT "tensors_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "bandit_correlations_by_user" ON "bandit_correlations" USING btree ("user_id","seq");--> statement-breakpoint
CREATE INDEX "edcm_firings_by_user" ON "edcm_firings" USING btree ("user_id","seq");--> statement-breakpoint
CREATE INDEX "edcm_firings_by_conversation" ON "edcm_firings" USING btree ("conversation_id");--> statement-breakpoint
CREATE INDEX "edcm_snapshots_by_user" ON "edcm_snapshots" USING btree ("user_id","seq");--> statement-breakpoint
CREATE INDEX "edcm_snapshots_by_conversation" ON "edcm_snapshots" USING btree ("conversation_id");--> statement-breakpoint
CREATE INDEX "undigested_turns_by_user" ON "undigested_turns" USING btree ("user_id","seq");--> statement-breakpoint
CREATE INDEX "log_entries_by_user" ON "log_entries" USING btree ("user_id","id");--> statement-breakpoint
CREATE INDEX "log_entries_by_conversation" ON "log_entries" USING btree ("conversation_id") WHERE "log_entries"."conversation_id" is not null;--> statement-breakpoint
CREATE INDEX "replays_by_answer" ON "replays" USING btree ("conversation_id","answer_id");--> statement-breakpoint
CREATE INDEX "replays_by_user" ON "replays" USING btree ("user_id","lease_until");