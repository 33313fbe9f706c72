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
ALTER TABLE "memory_seeds" ADD CONSTRAINT "memory_seeds_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "memory_tensor_snapshots" ADD CONSTRAINT "memory_tensor_snapshots_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "memory_tensor_snapshots_by_user" ON "memory_tensor_snapshots" USING btree ("user_id","id");