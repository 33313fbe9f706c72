import fc from "fast-check";
import { expect, it } from "vitest";
import { isCleanText } from "@/engine/text/clean-text";
import { classifyFailure, explainFailure } from "./classify-failure";

const anything = fc.anything({
  key: fc.constantFrom(
    "message",
    "error",
    "cause",
    "code",
    "name",
    "statusCode",
    "responseBody",
    "responseHeaders",
    "retry-after",
    "toString",
  ),
  stringUnit: "binary",
  withBigInt: true,
  withNullPrototype: true,
  withBoxedValues: true,
  withMap: true,
});

function expectExplained(error) {
  const failure = classifyFailure(error);
  expect(failure.detail).not.toBe("");
  expect(failure.detail.length).toBeLessThanOrEqual(300);
  expect(isCleanText(explainFailure("A model", failure))).toBe(true);
  expect(failure.retryAfterMs ?? 0).toBeGreaterThanOrEqual(0);
}

it("explains any value, and any body", () => {
  const withBody = anything.map((value) => ({ statusCode: 400, responseBody: fc.stringify(value) }));
  fc.assert(fc.property(fc.oneof(anything, withBody), expectExplained), { seed: 2, numRuns: 2000 });
});

it("explains values that fight back", () => {
  const circular = new Error("");
  circular.cause = circular;
  const { proxy, revoke } = Proxy.revocable({}, {});
  revoke();
  for (const error of [
    circular,
    proxy,
    { cause: proxy },
    Symbol(),
    { code: Symbol() },
    "\0\ud800",
    "x".repeat(1e6),
  ])
    expectExplained(error);
});

it.each([
  [{ "retry-after": "1.5" }, 1500],
  [{ "retry-after": "2", "retry-after-ms": "1200" }, 1200],
  [{ "retry-after": "" }, undefined],
  [{ "retry-after": "-1" }, undefined],
])("reads the wait in %j", (responseHeaders, wait) => {
  expect(classifyFailure({ statusCode: 429, responseHeaders }).retryAfterMs).toBe(wait);
});

it.each(["ENOTFOUND", "EHOSTUNREACH", "ETIMEDOUT", "ERR_TLS_CERT_ALTNAME_INVALID"])(
  "keeps the address out of %s",
  (code) => {
    const cause = Object.assign(new Error(`${code} gpu.internal`), { code });
    expect(classifyFailure(new Error(cause.message, { cause })).detail).not.toContain("gpu.internal");
  },
);
