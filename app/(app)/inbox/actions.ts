"use server";

import { headers } from "next/headers";
import { z } from "zod";
import { SETTINGS } from "@/engine/settings/registry";
import { publicOrigin } from "@/lib/auth/origin";
import { action } from "@/lib/http/action";
import { idParams } from "@/lib/http/common-schemas";
import { addDevice, deleteDevice, testDevice } from "@/lib/notifications/devices";
import { deleteNotifications, markRead } from "@/lib/notifications/inbox";
import { newDevice } from "@/lib/notifications/schemas";
import { adoptTimeZone } from "@/lib/settings/settings";

export const markReadAction = action({ input: idParams.partial() }, (caller, { id }) => markRead(caller, id));

export const deleteNotificationsAction = action({ input: idParams.partial() }, (caller, { id }) =>
  deleteNotifications(caller, id),
);

export const addDeviceAction = action({ input: newDevice }, async (caller, device) =>
  addDevice(caller, device, publicOrigin(caller.runtime.config.env, await headers())),
);

export const deleteDeviceAction = action({ input: idParams }, (caller, { id }) => deleteDevice(caller, id));

export const testDeviceAction = action({ input: idParams }, (caller, { id }) => testDevice(caller, id));

export const adoptTimeZoneAction = action(
  { input: z.object({ timeZone: SETTINGS.timeZone.schema }) },
  (caller, { timeZone }) => adoptTimeZone(caller, timeZone),
);
