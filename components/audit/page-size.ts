export const EVENTS_PER_PAGE = 50;
