import { expect, it } from "vitest";
import { searchTools } from "./search-tools";

it("does not let a word that a group of tools has in its names crowd out the others", () => {
  const group = ["list", "make", "scan"].map((verb) => ({
    name: `${verb}_source`,
    description: "Of chats.",
  }));
  const outline = { name: "outline", description: "Of source code." };
  expect(searchTools([...group, outline], "source code")[0]).toBe(outline);
});
