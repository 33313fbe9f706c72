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
CREATE TABLE "search_passages" (
	"user_id" text NOT NULL,
	"thread" integer NOT NULL,
	"position" integer NOT NULL,
	"block" integer NOT NULL,
	"fact_id" text,
	"conversation_id" text,
	"message_id" text,
	"passage" integer NOT NULL,
	"source_id" text,
	"role" text,
	"name" text,
	"text" text NOT NULL,
	"at" timestamp with time zone NOT NULL,
	"untrusted" boolean NOT NULL,
	CONSTRAINT "search_passages_user_id_thread_position_pk" PRIMARY KEY("user_id","thread","position")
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
CREATE TABLE "search_totals" (
	"user_id" text PRIMARY KEY NOT NULL,
	"passages" bigint NOT NULL,
	"length" bigint NOT NULL,
	"threads" bigint NOT NULL,
	"added" bigint NOT NULL
);
--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "indexed" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "facts" ADD CONSTRAINT "facts_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "facts" ADD CONSTRAINT "facts_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "search_passages" ADD CONSTRAINT "search_passages_fact_id_facts_id_fk" FOREIGN KEY ("fact_id") REFERENCES "public"."facts"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "search_passages" ADD CONSTRAINT "search_passages_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "search_totals" ADD CONSTRAINT "search_totals_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "facts_by_user" ON "facts" USING btree ("user_id","created_at");--> statement-breakpoint
CREATE INDEX "facts_by_conversation" ON "facts" USING btree ("conversation_id");--> statement-breakpoint
CREATE INDEX "search_passages_by_message" ON "search_passages" USING btree ("conversation_id","message_id");--> statement-breakpoint
CREATE INDEX "search_passages_by_fact" ON "search_passages" USING btree ("fact_id") WHERE "search_passages"."fact_id" is not null;--> statement-breakpoint
CREATE INDEX "conversations_to_index" ON "conversations" USING btree ("user_id") WHERE not "conversations"."indexed";