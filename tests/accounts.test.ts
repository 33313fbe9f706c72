import { afterAll, beforeAll } from "vitest";
import { start, stop } from "./accounts/shared";

beforeAll(start);
afterAll(stop);

// The providers go last: they give the owner another email, and restart the server.
await import("./accounts/passwords");
await import("./accounts/second-factor");
await import("./accounts/members");
await import("./accounts/providers");
