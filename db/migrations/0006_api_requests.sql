CREATE TABLE "api_requests" (
	"conversation_id" text NOT NULL,
	"message_id" text NOT NULL,
	"user_id" text NOT NULL,
	"history_digest" text NOT NULL,
	"request_digest" text NOT NULL,
	"idempotency_key" text,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "api_requests_conversation_id_message_id_pk" PRIMARY KEY("conversation_id","message_id")
);
--> statement-breakpoint
ALTER TABLE "api_requests" ADD CONSTRAINT "api_requests_conversation_id_conversations_id_fk" FOREIGN KEY ("conversation_id") REFERENCES "public"."conversations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "api_requests_by_history" ON "api_requests" USING btree ("user_id","history_digest","created_at");--> statement-breakpoint
CREATE UNIQUE INDEX "api_requests_by_key" ON "api_requests" USING btree ("user_id","idempotency_key") WHERE "api_requests"."idempotency_key" is not null;