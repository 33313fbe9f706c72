import { afterAll, beforeAll, describe, vi } from "vitest";

/** Between them they use transactions, locks, arrays, bytes and constraints. With A0P_TEST_DRIVER=vercel, every test does. */
const STORE_TESTS = ["lib/budget/gate", "lib/search/search"];

describe.each(STORE_TESTS)("%s, through @vercel/postgres", async (name) => {
  beforeAll(() => void vi.stubEnv("A0P_TEST_DRIVER", "vercel"));
  afterAll(() => void vi.unstubAllEnvs());
  await import(/* @vite-ignore */ `${import.meta.dirname}/../${name}.test.ts?vercel`);
});
