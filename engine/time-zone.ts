/** Whether this is an IANA zone's name. Newer engines also take an offset, which knows no clock changes. */
export function isTimeZone(name: string): boolean {
  if (!/^[A-Za-z][\w+/-]{1,63}$/.test(name)) return false;
  try {
    new Intl.DateTimeFormat("en", { timeZone: name });
    return true;
  } catch {
    return false;
  }
}

export const NOT_A_ZONE = "must be the name of a time zone, such as Europe/Berlin or UTC";
