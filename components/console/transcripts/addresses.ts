export const SOURCES_PAGE = "/console/transcripts";

export const sourcePage = (slug: string) => `${SOURCES_PAGE}/${encodeURIComponent(slug)}`;

export const uploadRoute = (slug: string) => `/api/transcripts/sources/${encodeURIComponent(slug)}/files`;
