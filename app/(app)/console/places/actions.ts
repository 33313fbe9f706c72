"use server";

import { action } from "@/lib/http/action";
import { idParams } from "@/lib/http/common-schemas";
import { setBinding, setPurpose, switchItem } from "@/lib/resolver/bindings";
import { addProfile, cloneProfile, deleteProfile, editProfile } from "@/lib/resolver/profiles";
import { bindingBody, cloneBody, profileBody, purposeBody, switchBody } from "@/lib/resolver/schemas";

export const switchItemAction = action({ input: switchBody }, switchItem);
export const setBindingAction = action({ input: bindingBody }, setBinding);
export const setPurposeAction = action({ input: purposeBody }, setPurpose);
export const addProfileAction = action({ input: profileBody }, addProfile);
export const editProfileAction = action(
  { input: profileBody.extend(idParams.shape) },
  (caller, { id, ...words }) => editProfile(caller, id, words),
);
export const cloneProfileAction = action(
  { input: cloneBody.extend(idParams.shape) },
  (caller, { id, name }) => cloneProfile(caller, id, name),
);
export const deleteProfileAction = action({ input: idParams }, (caller, { id }) => deleteProfile(caller, id));
