import { expect, it } from "vitest";
import { statesFact } from "./states-fact";
import { subjectsOf } from "./subjects";

const supersedes = (older, newer) =>
  subjectsOf(older, null).some((subject) => subjectsOf(newer, null).includes(subject));

it.each([
  ["I live in Paris", "The user has moved to Berlin."],
  ["The user lives in Lyon, France", "User now lives in Porto"],
  ["My favourite colour is blue", "The user's favorite color is now green"],
  ["The user's phone number is 555 0100", "The user's new phone number is 555 0199"],
  ["The user works at a bakery", "The user works for the railway"],
  ["The user's dog's name is Rex", "My dog's name is Bo"],
])("%j gives way to %j", (older, newer) => expect(supersedes(older, newer)).toBe(true));

it.each([
  ["The user is vegetarian", "The user is left-handed"],
  ["My sister is a nurse", "My sister is 30"],
  ["The user lives in Paris", "The user's sister lives in Berlin"],
  ["The user lives in Paris", "The user does not live in Berlin"],
  ["The user lives in Paris and has two cats", "The user lives in Berlin"],
  ["The user works as a chef", "The user works at a hotel"],
  ["My favourite colour is blue", "My favourite film is Alien"],
  ["The user's locker code is 4821", "The user's door code is 1177"],
  ["My name is Sam", "Your name is Jeeves"],
  ["The user lives in Paris", "She lives in Berlin"],
  ["The user lives in Paris", "Will lives in Berlin"],
  ["The user lives in Paris", "The user might live in Berlin"],
  ["The user works at a bakery", "Don works at a hotel"],
  ["The user's phone number is 555 0100", "The user's other phone number is 555 0199"],
  ["The gate A code is 4821", "The gate D code is 1177"],
])("%j stands beside %j", (older, newer) => expect(supersedes(older, newer)).toBe(false));

it("matches topics whatever their case or ending, in any language", () => {
  expect(subjectsOf("a", "Home Cities")).toEqual(subjectsOf("b", "home city"));
  expect(subjectsOf("a", "住所")).toEqual(subjectsOf("b", "住所"));
  expect(subjectsOf("a", "住所")).not.toEqual(subjectsOf("b", "職業"));
  expect(subjectsOf("a", "vitamin A")).not.toEqual(subjectsOf("b", "vitamin D"));
  expect(subjectsOf("a", "C++ level")).not.toEqual(subjectsOf("b", "C# level"));
});

it("tells a message that states a fact from one that only touches on it", () => {
  const fact = "The user's locker code is 4821";
  const said = [
    "my locker code is 4821",
    "Your code is 4821.",
    "I lost my locker key",
    "Order 4821 has shipped",
  ];
  expect(said.map((text) => statesFact(text, fact))).toEqual([true, true, false, false]);
  expect(statesFact("I am a vegetarian", "The user is vegetarian")).toBe(true);
  expect(statesFact("So it is", "The user is")).toBe(false);
});
