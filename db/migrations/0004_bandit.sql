CREATE TABLE "bandit_correlations" (
	"conversation_id" text NOT NULL,
	"answer_id" text NOT NULL,
	"user_id" text NOT NULL,
	"seq" bigserial NOT NULL,
	"tool_arm" text,
	"model_arm" text NOT NULL,
	"ptca_arm" text,
	"pcna_arm" text,
	"joint_reward" double precision NOT NULL,
	"lesson" json NOT NULL,
	CONSTRAINT "bandit_correlations_conversation_id_answer_id_pk" PRIMARY KEY("conversation_id","answer_id")
);
--> statement-breakpoint
CREATE TABLE "ratings" (
	"conversation_id" text NOT NULL,
	"answer_id" text NOT NULL,
	"user_id" text NOT NULL,
	"rating" text NOT NULL,
	CONSTRAINT "ratings_conversation_id_answer_id_pk" PRIMARY KEY("conversation_id","answer_id")
);
--> statement-breakpoint
ALTER TABLE "bandit_correlations" ADD CONSTRAINT "bandit_correlations_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ratings" ADD CONSTRAINT "ratings_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "bandit_correlations_by_user" ON "bandit_correlations" USING btree ("user_id","seq");