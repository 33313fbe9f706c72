import { own, theirs } from "../calls";

export function brainCases(first) {
  const preset = { id: first.preset };
  const provider = { provider: first.provider };
  const body = (name) => ({ name, stages: [{ order: 1, role: "answer" }] });
  const data = { baseURL: "https://models.example.test/v1" };

  return {
    "GET /api/brain/presets": own(),
    "POST /api/brain/presets": own({ input: body("Mine") }),
    "GET /api/brain/presets/[id]": theirs({ params: preset }),
    "PUT /api/brain/presets/[id]": theirs({ params: preset, input: body("Mine now") }),
    "DELETE /api/brain/presets/[id]": theirs({ params: preset }),
    "POST /api/brain/presets/[id]/reset": theirs({ params: preset }),
    "PUT /api/brain/default": theirs({ input: preset }),
    "action savePresetAction": theirs({ input: { ...preset, ...body("Mine now") } }),
    "action resetPresetAction": theirs({ input: preset }),
    "action deletePresetAction": theirs({ input: preset }),
    "action setDefaultPresetAction": theirs({ input: preset }),
    "GET /api/model-registry": own(),
    "DELETE /api/model-registry/[provider]": theirs({ params: provider }),
    "action removeFromRegistryAction": theirs({ input: provider }),
    "PATCH /api/model-registry/[provider]": own({ params: { provider: "mine" }, input: data }),
    "action updateRegistryAction": own({ input: { provider: "mine too", data } }),
    "page /console/brain": own(),
  };
}
