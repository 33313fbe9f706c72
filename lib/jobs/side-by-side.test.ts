import { expect, it } from "vitest";
import { sideBySide } from "./side-by-side";

function withCommits() {
  const commits = [];
  const change = (work) => work(commits[commits.push([]) - 1]);
  return { commits, share: sideBySide({ change }).books.change };
}

it("makes one commit of changes that are asked for together, in order, each with its own result", async () => {
  const { commits, share } = withCommits();
  const add = (name) => share(async (commit) => commit.push(name));
  expect(await Promise.all([add("a"), add("b")])).toEqual([1, 2]);
  expect(await add("c")).toBe(1);
  expect(commits).toEqual([["a", "b"], ["c"]]);
});

it("fails all that shared a failed commit, and none that come later", async () => {
  const { share } = withCommits();
  const settled = await Promise.allSettled([share(() => 1), share(() => Promise.reject(new Error("Down")))]);
  expect(settled.map(({ reason }) => reason.message)).toEqual(["Down", "Down"]);
  expect(await share(() => 3)).toBe(3);
});
