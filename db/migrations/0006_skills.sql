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
ALTER TABLE "skill_files" ADD CONSTRAINT "skill_files_skill_id_skills_id_fk" FOREIGN KEY ("skill_id") REFERENCES "public"."skills"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "skill_versions" ADD CONSTRAINT "skill_versions_skill_id_skills_id_fk" FOREIGN KEY ("skill_id") REFERENCES "public"."skills"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "skills" ADD CONSTRAINT "skills_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "traits" ADD CONSTRAINT "traits_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "skill_versions_drawn" ON "skill_versions" USING btree ("user_id") WHERE "skill_versions"."conversation_id" is not null;--> statement-breakpoint
CREATE UNIQUE INDEX "skills_by_name" ON "skills" USING btree ("user_id","name");--> statement-breakpoint
CREATE INDEX "traits_by_user" ON "traits" USING btree ("user_id");