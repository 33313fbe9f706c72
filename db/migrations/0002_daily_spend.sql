-- Whose key an earlier call used was not recorded, so it counts as the owner's, which errs towards the limit.
INSERT INTO "daily_spend" ("user_id", "day", "micros", "owner_micros", "unpriced_tokens")
SELECT "user_id", ("created_at" AT TIME ZONE 'utc')::date, coalesce(sum("cost_micros"), 0), coalesce(sum("cost_micros"), 0),
	coalesce(sum("input_tokens"::bigint + "output_tokens") FILTER (WHERE "cost_micros" IS NULL), 0)
FROM "model_calls" GROUP BY 1, 2;--> statement-breakpoint
DROP TABLE "monthly_spend" CASCADE;