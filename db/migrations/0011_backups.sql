CREATE TABLE "backup_plans" (
	"user_id" text PRIMARY KEY NOT NULL,
	"every_hours" integer NOT NULL,
	"keep" integer NOT NULL,
	"folder" text,
	"sealed_passphrase" text NOT NULL,
	"due_at" timestamp with time zone NOT NULL,
	"unfinished" integer DEFAULT 0 NOT NULL,
	"problem" text,
	"last_at" timestamp with time zone,
	"last_file" text,
	"last_bytes" bigint,
	"last_warning" text
);
--> statement-breakpoint
ALTER TABLE "backup_plans" ADD CONSTRAINT "backup_plans_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;