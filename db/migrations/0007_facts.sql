ALTER TABLE "search_passages" ADD COLUMN "topic" text;--> statement-breakpoint
ALTER TABLE "search_passages" ADD COLUMN "outdated" boolean DEFAULT false NOT NULL;