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
ALTER TABLE "edcm_firings" ADD CONSTRAINT "edcm_firings_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "edcm_firings" ADD CONSTRAINT "edcm_firings_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "edcm_snapshots" ADD CONSTRAINT "edcm_snapshots_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "edcm_snapshots" ADD CONSTRAINT "edcm_snapshots_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "edcm_firings_by_user" ON "edcm_firings" USING btree ("user_id","seq");--> statement-breakpoint
CREATE INDEX "edcm_firings_by_conversation" ON "edcm_firings" USING btree ("conversation_id");--> statement-breakpoint
CREATE INDEX "edcm_snapshots_by_user" ON "edcm_snapshots" USING btree ("user_id","seq");--> statement-breakpoint
CREATE INDEX "edcm_snapshots_by_conversation" ON "edcm_snapshots" USING btree ("conversation_id");