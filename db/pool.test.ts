import { expect, onTestFinished, test } from "vitest";
import { createPool, createPoolBehindPooler } from "./pool";

test.each([
  [createPool, 1],
  [createPoolBehindPooler, 0],
])("%O leaves %i named statements on a connection", async (open, named) => {
  const pool = open(process.env.A0P_TEST_POSTGRES_URL, 1, () => {});
  onTestFinished(() => pool.end());
  const client = await pool.connect();
  await client.query({ text: "select $1::int" }, [1]);
  const { rowCount } = await client.query("select from pg_prepared_statements");
  client.release();
  expect(rowCount).toBe(named);
});
