export const CONVERSATIONS_PER_PAGE = 40;
export const MESSAGES_PER_PAGE = 30;
