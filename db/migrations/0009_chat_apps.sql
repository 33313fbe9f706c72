CREATE TABLE "bindings" (
	"user_id" text NOT NULL,
	"scope" text NOT NULL,
	"ref" text NOT NULL,
	"effect" text NOT NULL,
	"text" text,
	"room" json,
	"project_id" text,
	"conversation_id" text,
	"profile_id" text,
	"skill_id" text,
	"server_id" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "bindings_user_id_scope_ref_pk" PRIMARY KEY("user_id","scope","ref")
);
--> statement-breakpoint
CREATE TABLE "profiles" (
	"id" text PRIMARY KEY NOT NULL,
	"user_id" text NOT NULL,
	"name" text NOT NULL,
	"text" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "surface_bots" (
	"surface" text PRIMARY KEY NOT NULL,
	"sealed_setup" text,
	"setup_digest" text,
	"fence" integer DEFAULT 0 NOT NULL,
	"lease_until" timestamp with time zone DEFAULT now() NOT NULL,
	"state" text DEFAULT 'connecting' NOT NULL,
	"problem" text,
	"identity" json,
	"kept" json,
	"incidents" json DEFAULT '{}'::json NOT NULL
);
--> statement-breakpoint
CREATE TABLE "surface_choices" (
	"user_id" text NOT NULL,
	"room" text NOT NULL,
	"slot" text,
	"fresh_at" timestamp with time zone,
	"read_up_to" text,
	CONSTRAINT "surface_choices_user_id_room_pk" PRIMARY KEY("user_id","room")
);
--> statement-breakpoint
CREATE TABLE "surface_inbox" (
	"surface" text NOT NULL,
	"key" text NOT NULL,
	"number" bigint GENERATED ALWAYS AS IDENTITY (sequence name "surface_inbox_number_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"account_id" text NOT NULL,
	"heard" json,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "surface_inbox_surface_key_pk" PRIMARY KEY("surface","key")
);
--> statement-breakpoint
CREATE TABLE "surface_link_codes" (
	"user_id" text PRIMARY KEY NOT NULL,
	"digest" text NOT NULL,
	"expires_at" timestamp with time zone NOT NULL,
	CONSTRAINT "surface_link_codes_digest_unique" UNIQUE("digest")
);
--> statement-breakpoint
CREATE TABLE "surface_links" (
	"id" text PRIMARY KEY NOT NULL,
	"user_id" text NOT NULL,
	"surface" text NOT NULL,
	"account_id" text NOT NULL,
	"name" text NOT NULL,
	"direct" json,
	"used_at" timestamp with time zone DEFAULT now() NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "surface_outbox" (
	"id" text PRIMARY KEY NOT NULL,
	"number" bigint GENERATED ALWAYS AS IDENTITY (sequence name "surface_outbox_number_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"surface" text NOT NULL,
	"user_id" text,
	"account_id" text NOT NULL,
	"place" json,
	"lane" text NOT NULL,
	"letter" json NOT NULL,
	"turn_id" text,
	"approval_id" text,
	"posted" json NOT NULL,
	"status" text DEFAULT 'open' NOT NULL,
	"tries" integer DEFAULT 0 NOT NULL,
	"problem" text,
	"due_at" timestamp with time zone DEFAULT now() NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "spoke_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "address" json;--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "room" json;--> statement-breakpoint
ALTER TABLE "notifications" ADD COLUMN "confidential" boolean DEFAULT true NOT NULL;--> statement-breakpoint
ALTER TABLE "notifications" ADD COLUMN "chat_owed" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "turns" ADD COLUMN "surface" text;--> statement-breakpoint
ALTER TABLE "bindings" ADD CONSTRAINT "bindings_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "bindings" ADD CONSTRAINT "bindings_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "bindings" ADD CONSTRAINT "bindings_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "bindings" ADD CONSTRAINT "bindings_profile_id_profiles_id_fk" FOREIGN KEY ("profile_id") REFERENCES "public"."profiles"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "bindings" ADD CONSTRAINT "bindings_skill_id_skills_id_fk" FOREIGN KEY ("skill_id") REFERENCES "public"."skills"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "bindings" ADD CONSTRAINT "bindings_server_id_mcp_servers_id_fk" FOREIGN KEY ("server_id") REFERENCES "public"."mcp_servers"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "profiles" ADD CONSTRAINT "profiles_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "surface_choices" ADD CONSTRAINT "surface_choices_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "surface_link_codes" ADD CONSTRAINT "surface_link_codes_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "surface_links" ADD CONSTRAINT "surface_links_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "surface_outbox" ADD CONSTRAINT "surface_outbox_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "bindings_by_conversation" ON "bindings" USING btree ("conversation_id") WHERE "bindings"."conversation_id" is not null;--> statement-breakpoint
CREATE INDEX "profiles_by_user" ON "profiles" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "surface_inbox_open" ON "surface_inbox" USING btree ("surface","number") WHERE "surface_inbox"."heard" is not null;--> statement-breakpoint
CREATE INDEX "surface_inbox_by_time" ON "surface_inbox" USING btree ("surface","created_at");--> statement-breakpoint
CREATE UNIQUE INDEX "surface_links_once" ON "surface_links" USING btree ("surface","account_id");--> statement-breakpoint
CREATE INDEX "surface_links_by_user" ON "surface_links" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "surface_outbox_open" ON "surface_outbox" USING btree ("surface","number") WHERE "surface_outbox"."status" = 'open';--> statement-breakpoint
CREATE INDEX "surface_outbox_by_user" ON "surface_outbox" USING btree ("user_id","number");--> statement-breakpoint
CREATE INDEX "notifications_owed_to_chats" ON "notifications" USING btree ("user_id") WHERE "notifications"."chat_owed";