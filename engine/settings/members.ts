import { dollars, nameList, toggle, wholeNumber } from "./kinds";
import { SPENDING_SETTINGS } from "./spending";

const { monthlyUsd, unpricedTokens } = SPENDING_SETTINGS;
const forMembers = { page: "members", ownerOnly: true } as const;
const forSignUp = { page: "signUp", ownerOnly: true } as const;

export const MEMBER_SETTINGS = {
  memberMonthlyUsd: dollars({
    ...forMembers,
    label: "A member's monthly budget",
    help: "Members can set themselves a lower limit. Only with billing on can they set a higher one.",
    max: monthlyUsd.max,
    default: monthlyUsd.default,
  }),
  memberUnpricedTokens: wholeNumber({
    ...forMembers,
    label: "A member's tokens of unknown price",
    help: "The same, for models that cannot be held to an amount of money.",
    min: 0,
    max: unpricedTokens.max,
    default: unpricedTokens.default,
    unit: "tokens",
  }),
  barredSlots: nameList({
    ...forMembers,
    label: "Slots closed to members",
    help: "Members can use all of your other slots, and their own keys.",
    of: "slots",
    most: 100,
  }),
  barredTools: nameList({
    ...forMembers,
    label: "Tools closed to members",
    help: "Their agent loses these, and so do the pages and routes that do the same, such as the terminal.",
    of: "toolFamilies",
    most: 100,
  }),
  openSignUp: toggle({
    ...forSignUp,
    label: "Open sign-up",
    help: "Anybody who can reach this server may make an account. Off: only with an invitation.",
    default: false,
  }),
  signUpsPerDay: wholeNumber({
    ...forSignUp,
    label: "Sign-ups in a day",
    help: "Past this, strangers are asked to come back later. Invitations do not count.",
    min: 1,
    max: 1_000_000,
    default: 50,
    unit: "accounts",
  }),
  newcomerUsd: dollars({
    ...forSignUp,
    label: "A stranger's monthly budget",
    help: "What somebody who signs up starts with, until you change theirs. With billing on, their plan decides instead.",
    max: monthlyUsd.max,
    default: 1,
  }),
};
