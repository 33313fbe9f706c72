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
ALTER TABLE "entries" ADD COLUMN "source_id" text;--> statement-breakpoint
ALTER TABLE "entries" ADD COLUMN "name" text;--> statement-breakpoint
ALTER TABLE "conversation_origins" ADD CONSTRAINT "conversation_origins_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "import_conversations" ADD CONSTRAINT "import_conversations_import_id_imports_id_fk" FOREIGN KEY ("import_id") REFERENCES "public"."imports"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "import_conversations" ADD CONSTRAINT "import_conversations_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "imports" ADD CONSTRAINT "imports_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "origins_by_first" ON "conversation_origins" USING btree ("first");--> statement-breakpoint
CREATE INDEX "origins_by_last" ON "conversation_origins" USING btree ("last");--> statement-breakpoint
CREATE INDEX "imports_by_conversation" ON "import_conversations" USING btree ("conversation_id");--> statement-breakpoint
CREATE INDEX "imports_by_user" ON "imports" USING btree ("user_id","created_at");--> statement-breakpoint
CREATE INDEX "imports_with_file" ON "imports" USING btree ("created_at") WHERE "imports"."has_file";