CREATE TABLE "transcript_files" (
	"user_id" text NOT NULL,
	"slug" text NOT NULL,
	"import_id" text NOT NULL,
	CONSTRAINT "transcript_files_user_id_slug_import_id_pk" PRIMARY KEY("user_id","slug","import_id")
);
--> statement-breakpoint
CREATE TABLE "transcript_readings" (
	"scan_id" text NOT NULL,
	"place" integer NOT NULL,
	"conversation_id" text NOT NULL,
	"user_id" text NOT NULL,
	"file_ids" text[] NOT NULL,
	"stretches" json,
	"passages" json DEFAULT '[]'::json NOT NULL,
	CONSTRAINT "transcript_readings_scan_id_place_pk" PRIMARY KEY("scan_id","place")
);
--> statement-breakpoint
CREATE TABLE "transcript_scans" (
	"id" text PRIMARY KEY NOT NULL,
	"user_id" text NOT NULL,
	"slug" text NOT NULL,
	"status" text NOT NULL,
	"options" json NOT NULL,
	"lease_until" timestamp with time zone DEFAULT now() NOT NULL,
	"fence" integer DEFAULT 0 NOT NULL,
	"attempts" integer DEFAULT 0 NOT NULL,
	"files_digest" text,
	"progress" real DEFAULT 0 NOT NULL,
	"report" json,
	"edition" integer DEFAULT 0 NOT NULL,
	"error" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"ended_at" timestamp with time zone
);
--> statement-breakpoint
CREATE TABLE "transcript_sources" (
	"user_id" text NOT NULL,
	"slug" text NOT NULL,
	"name" text NOT NULL,
	"untrusted" boolean NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "transcript_sources_user_id_slug_pk" PRIMARY KEY("user_id","slug")
);
--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "outside" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "imports" ADD COLUMN "fetched" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "transcript_files" ADD CONSTRAINT "transcript_files_import_id_imports_id_fk" FOREIGN KEY ("import_id") REFERENCES "public"."imports"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "transcript_files" ADD CONSTRAINT "transcript_files_source_fk" FOREIGN KEY ("user_id","slug") REFERENCES "public"."transcript_sources"("user_id","slug") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "transcript_readings" ADD CONSTRAINT "transcript_readings_scan_id_transcript_scans_id_fk" FOREIGN KEY ("scan_id") REFERENCES "public"."transcript_scans"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "transcript_readings" ADD CONSTRAINT "transcript_readings_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "transcript_scans" ADD CONSTRAINT "transcript_scans_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "transcript_sources" ADD CONSTRAINT "transcript_sources_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "transcript_readings_by_conversation" ON "transcript_readings" USING btree ("conversation_id");--> statement-breakpoint
CREATE INDEX "transcript_scans_by_source" ON "transcript_scans" USING btree ("user_id","slug");--> statement-breakpoint
CREATE INDEX "transcript_scans_running" ON "transcript_scans" USING btree ("created_at") WHERE "transcript_scans"."status" = 'running';