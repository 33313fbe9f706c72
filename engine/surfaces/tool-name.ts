export const SEND_FILE = "send_file";
