CREATE TABLE "facts" (
	"id" text PRIMARY KEY NOT NULL,
	"user_id" text NOT NULL,
	"text" text NOT NULL,
	"topic" text,
	"subjects" text[] NOT NULL,
	"untrusted" boolean NOT NULL,
	"conversation_id" text,
	"answer_id" text,
	"lineage" text NOT NULL,
	"superseded" boolean DEFAULT false NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "conversation_origins" (
	"conversation_id" text PRIMARY KEY NOT NULL,
	"user_id" text NOT NULL,
	"format" text NOT NULL,
	"first" text NOT NULL,
	"last" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "import_conversations" (
	"import_id" text NOT NULL,
	"conversation_id" text NOT NULL,
	"user_id" text NOT NULL,
	"outcome" text NOT NULL,
	CONSTRAINT "import_conversations_import_id_conversation_id_pk" PRIMARY KEY("import_id","conversation_id")
);
--> statement-breakpoint
CREATE TABLE "imports" (
	"id" text PRIMARY KEY NOT NULL,
	"user_id" text NOT NULL,
	"filename" text NOT NULL,
	"size" bigint DEFAULT 0 NOT NULL,
	"status" text NOT NULL,
	"cancelled" boolean DEFAULT false NOT NULL,
	"fetched" boolean DEFAULT false NOT NULL,
	"has_file" boolean DEFAULT true NOT NULL,
	"lease_until" timestamp with time zone NOT NULL,
	"fence" integer DEFAULT 0 NOT NULL,
	"attempts" integer DEFAULT 0 NOT NULL,
	"cursor" integer DEFAULT 0 NOT NULL,
	"half_stored" json,
	"progress" real DEFAULT 0 NOT NULL,
	"counts" json NOT NULL,
	"formats" json DEFAULT '[]'::json NOT NULL,
	"problems" json DEFAULT '[]'::json NOT NULL,
	"error" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "search_passages" (
	"user_id" text NOT NULL,
	"thread" integer NOT NULL,
	"position" integer NOT NULL,
	"seq" bigint NOT NULL,
	"block" integer NOT NULL,
	"fact_id" text,
	"conversation_id" text,
	"message_id" text,
	"passage" integer NOT NULL,
	"source_id" text,
	"role" text,
	"name" text,
	"text" text NOT NULL,
	"topic" text,
	"at" timestamp with time zone NOT NULL,
	"untrusted" boolean NOT NULL,
	"outdated" boolean DEFAULT false NOT NULL,
	CONSTRAINT "search_passages_user_id_thread_position_pk" PRIMARY KEY("user_id","thread","position"),
	CONSTRAINT "search_passages_in_order" UNIQUE("user_id","seq")
);
--> statement-breakpoint
CREATE TABLE "search_postings" (
	"user_id" text NOT NULL,
	"term" text collate "C" NOT NULL,
	"block" integer NOT NULL,
	"postings" "bytea" NOT NULL,
	CONSTRAINT "search_postings_user_id_term_block_pk" PRIMARY KEY("user_id","term","block")
);
--> statement-breakpoint
CREATE TABLE "search_sketches" (
	"user_id" text NOT NULL,
	"seq" bigint NOT NULL,
	"space" text NOT NULL,
	"sketch" "varbit" NOT NULL,
	CONSTRAINT "search_sketches_user_id_seq_pk" PRIMARY KEY("user_id","seq")
);
--> statement-breakpoint
CREATE TABLE "search_totals" (
	"user_id" text PRIMARY KEY NOT NULL,
	"passages" bigint NOT NULL,
	"length" bigint NOT NULL,
	"threads" bigint NOT NULL,
	"added" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "memory_seeds" (
	"user_id" text NOT NULL,
	"index" smallint NOT NULL,
	"seed" json NOT NULL,
	"hash" text NOT NULL,
	CONSTRAINT "memory_seeds_user_id_index_pk" PRIMARY KEY("user_id","index")
);
--> statement-breakpoint
CREATE TABLE "memory_tensor_snapshots" (
	"id" bigserial PRIMARY KEY NOT NULL,
	"user_id" text NOT NULL,
	"at" timestamp with time zone NOT NULL,
	"reason" text NOT NULL,
	"requests" integer NOT NULL,
	"seeds" json NOT NULL,
	"projections" json
);
--> statement-breakpoint
CREATE TABLE "skill_files" (
	"skill_id" text NOT NULL,
	"sha256" text NOT NULL,
	"user_id" text NOT NULL,
	"content" "bytea" NOT NULL,
	CONSTRAINT "skill_files_skill_id_sha256_pk" PRIMARY KEY("skill_id","sha256")
);
--> statement-breakpoint
CREATE TABLE "skill_versions" (
	"skill_id" text NOT NULL,
	"version" integer NOT NULL,
	"user_id" text NOT NULL,
	"description" text NOT NULL,
	"fields" json NOT NULL,
	"body" text NOT NULL,
	"files" json NOT NULL,
	"digest" text NOT NULL,
	"provenance" text NOT NULL,
	"source" text,
	"warnings" json NOT NULL,
	"conversation_id" text,
	"answer_id" text,
	"untrusted" boolean DEFAULT false NOT NULL,
	"approved_at" timestamp with time zone,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "skill_versions_skill_id_version_pk" PRIMARY KEY("skill_id","version")
);
--> statement-breakpoint
CREATE TABLE "skills" (
	"id" text PRIMARY KEY NOT NULL,
	"user_id" text NOT NULL,
	"name" text NOT NULL,
	"approved_version" integer,
	"last_version" integer NOT NULL,
	"deprecated" boolean DEFAULT false NOT NULL,
	"uses" integer DEFAULT 0 NOT NULL,
	"last_used_at" timestamp with time zone,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "traits" (
	"id" text PRIMARY KEY NOT NULL,
	"user_id" text NOT NULL,
	"text" text NOT NULL,
	"status" text NOT NULL,
	"by" text NOT NULL,
	"conversation_id" text,
	"answer_id" text,
	"evidence" json,
	"untrusted" boolean DEFAULT false NOT NULL,
	"approved_at" timestamp with time zone,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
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
ALTER TABLE "conversations" ADD COLUMN "private" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "indexed" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "entries" ADD COLUMN "forgotten" boolean;--> statement-breakpoint
ALTER TABLE "entries" ADD COLUMN "source_id" text;--> statement-breakpoint
ALTER TABLE "entries" ADD COLUMN "name" text;--> statement-breakpoint
ALTER TABLE "facts" ADD CONSTRAINT "facts_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "facts" ADD CONSTRAINT "facts_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "conversation_origins" ADD CONSTRAINT "conversation_origins_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "import_conversations" ADD CONSTRAINT "import_conversations_import_id_imports_id_fk" FOREIGN KEY ("import_id") REFERENCES "public"."imports"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "import_conversations" ADD CONSTRAINT "import_conversations_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "imports" ADD CONSTRAINT "imports_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "search_passages" ADD CONSTRAINT "search_passages_fact_id_facts_id_fk" FOREIGN KEY ("fact_id") REFERENCES "public"."facts"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "search_passages" ADD CONSTRAINT "search_passages_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "search_sketches" ADD CONSTRAINT "search_sketches_passage" FOREIGN KEY ("user_id","seq") REFERENCES "public"."search_passages"("user_id","seq") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "search_totals" ADD CONSTRAINT "search_totals_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "memory_seeds" ADD CONSTRAINT "memory_seeds_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "memory_tensor_snapshots" ADD CONSTRAINT "memory_tensor_snapshots_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "skill_files" ADD CONSTRAINT "skill_files_skill_id_skills_id_fk" FOREIGN KEY ("skill_id") REFERENCES "public"."skills"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "skill_versions" ADD CONSTRAINT "skill_versions_skill_id_skills_id_fk" FOREIGN KEY ("skill_id") REFERENCES "public"."skills"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "skills" ADD CONSTRAINT "skills_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "traits" ADD CONSTRAINT "traits_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "transcript_files" ADD CONSTRAINT "transcript_files_import_id_imports_id_fk" FOREIGN KEY ("import_id") REFERENCES "public"."imports"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "transcript_files" ADD CONSTRAINT "transcript_files_source_fk" FOREIGN KEY ("user_id","slug") REFERENCES "public"."transcript_sources"("user_id","slug") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "transcript_readings" ADD CONSTRAINT "transcript_readings_scan_id_transcript_scans_id_fk" FOREIGN KEY ("scan_id") REFERENCES "public"."transcript_scans"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "transcript_readings" ADD CONSTRAINT "transcript_readings_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "transcript_scans" ADD CONSTRAINT "transcript_scans_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "transcript_sources" ADD CONSTRAINT "transcript_sources_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "facts_by_user" ON "facts" USING btree ("user_id","created_at");--> statement-breakpoint
CREATE INDEX "facts_by_conversation" ON "facts" USING btree ("conversation_id");--> statement-breakpoint
CREATE INDEX "origins_by_first" ON "conversation_origins" USING btree ("first");--> statement-breakpoint
CREATE INDEX "origins_by_last" ON "conversation_origins" USING btree ("last");--> statement-breakpoint
CREATE INDEX "imports_by_conversation" ON "import_conversations" USING btree ("conversation_id");--> statement-breakpoint
CREATE INDEX "imports_by_user" ON "imports" USING btree ("user_id","created_at");--> statement-breakpoint
CREATE INDEX "imports_with_file" ON "imports" USING btree ("created_at") WHERE "imports"."has_file";--> statement-breakpoint
CREATE INDEX "search_passages_by_message" ON "search_passages" USING btree ("conversation_id","message_id");--> statement-breakpoint
CREATE INDEX "search_passages_by_fact" ON "search_passages" USING btree ("fact_id") WHERE "search_passages"."fact_id" is not null;--> statement-breakpoint
CREATE INDEX "memory_tensor_snapshots_by_user" ON "memory_tensor_snapshots" USING btree ("user_id","id");--> statement-breakpoint
CREATE INDEX "skill_versions_drawn" ON "skill_versions" USING btree ("user_id") WHERE "skill_versions"."conversation_id" is not null;--> statement-breakpoint
CREATE UNIQUE INDEX "skills_by_name" ON "skills" USING btree ("user_id","name");--> statement-breakpoint
CREATE INDEX "traits_by_user" ON "traits" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "transcript_readings_by_conversation" ON "transcript_readings" USING btree ("conversation_id");--> statement-breakpoint
CREATE INDEX "transcript_scans_by_source" ON "transcript_scans" USING btree ("user_id","slug");--> statement-breakpoint
CREATE INDEX "transcript_scans_running" ON "transcript_scans" USING btree ("created_at") WHERE "transcript_scans"."status" = 'running';--> statement-breakpoint
CREATE INDEX "conversations_to_index" ON "conversations" USING btree ("user_id") WHERE not "conversations"."indexed";