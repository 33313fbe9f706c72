CREATE TABLE "tensors" (
	"user_id" text NOT NULL,
	"key" text NOT NULL,
	"cells" "bytea" NOT NULL,
	CONSTRAINT "tensors_user_id_key_pk" PRIMARY KEY("user_id","key")
);
--> statement-breakpoint
ALTER TABLE "tensors" ADD CONSTRAINT "tensors_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;