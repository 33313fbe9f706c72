export const runPage = (id: string) => `/hub/${id}`;
export const runStream = (id: string) => `/api/hub/runs/${id}/stream`;
