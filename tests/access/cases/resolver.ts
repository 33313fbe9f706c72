import { own, theirs } from "../calls";

export function resolverCases(first) {
  const profile = { id: first.profile };
  const words = { name: "Mine now", text: "Mine now" };
  const theirProject = `channel:project/${first.project}`;
  const theirConversation = `thread:conversation/${first.conversation}`;
  const theirProfile = { scope: "global", ref: `profile:${first.profile}` };

  return {
    "GET /api/resolver/places": own(),
    "GET /api/resolver/preview": theirs({ query: { scope: theirConversation } }),
    "GET /api/resolver/bindings": own(),
    "PUT /api/resolver/bindings": theirs({ input: { ...theirProfile, effect: "include" } }),
    "PUT /api/resolver/purpose": theirs({ input: { scope: theirProject, purpose: "Mine now" } }),
    "GET /api/resolver/profiles": own(),
    "POST /api/resolver/profiles": own({ input: { name: "Mine", text: "Mine" } }),
    "PATCH /api/resolver/profiles/[id]": theirs({ params: profile, input: words }),
    "DELETE /api/resolver/profiles/[id]": theirs({ params: profile }),
    "POST /api/resolver/profiles/[id]/clone": theirs({ params: profile, input: { name: "Mine now" } }),
    "action switchItemAction": theirs({ input: { scope: theirProject, ref: "capability:web", on: false } }),
    "action setBindingAction": theirs({ input: { ...theirProfile, effect: "replace" } }),
    "action setPurposeAction": theirs({ input: { scope: theirConversation, purpose: "Mine now" } }),
    "action addProfileAction": own({ input: { name: "Mine too", text: "Mine too" } }),
    "action editProfileAction": theirs({ input: { ...profile, ...words } }),
    "action cloneProfileAction": theirs({ input: { ...profile, name: "Mine now" } }),
    "action deleteProfileAction": theirs({ input: profile }),
    "page /console/places": own({ query: { scope: theirProject } }),
  };
}
