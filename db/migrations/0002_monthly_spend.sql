CREATE TABLE "monthly_spend" (
	"user_id" text NOT NULL,
	"month" date NOT NULL,
	"micros" bigint NOT NULL,
	CONSTRAINT "monthly_spend_user_id_month_pk" PRIMARY KEY("user_id","month")
);
--> statement-breakpoint
ALTER TABLE "monthly_spend" ADD CONSTRAINT "monthly_spend_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;