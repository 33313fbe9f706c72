"use server";

import { action } from "@/lib/http/action";
import { idParams } from "@/lib/http/common-schemas";
import { traitBody } from "@/lib/traits/schemas";
import { addTrait, approveTrait, deleteTrait, editTrait, withdrawTrait } from "@/lib/traits/traits";

export const addTraitAction = action({ input: traitBody }, (caller, { text }) => addTrait(caller, text));

export const editTraitAction = action({ input: traitBody.extend(idParams.shape) }, (caller, { id, text }) =>
  editTrait(caller, id, text),
);

export const approveTraitAction = action({ input: idParams }, (caller, { id }) => approveTrait(caller, id));

export const withdrawTraitAction = action({ input: idParams }, (caller, { id }) => withdrawTrait(caller, id));

export const deleteTraitAction = action({ input: idParams }, (caller, { id }) => deleteTrait(caller, id));
