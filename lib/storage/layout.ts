// Where things lie in a data folder. Blob's manifest, its cache and a backup use the same paths.

export const WORKSPACES = "workspaces";
export const KEYED = "files";
/** The key below which audit checkpoints lie. */
export const CHECKPOINTS = "checkpoints";

export const placeOfKey = (key: string) => `${KEYED}/${key}`;
export const binKey = (userId: string) => `bin/${userId}`;
export const importKey = (importId: string) => `imports/${importId}`;

export const checkpointKey = (userId: string) => `${CHECKPOINTS}/${userId}.json`;
export const placeOfWorkspace = (userId: string) => `${WORKSPACES}/${userId}`;

/** The folders of a user that are worked on in place. */
export const placesOfTrees = (userId: string) => [placeOfWorkspace(userId), placeOfKey(binKey(userId))];

/** Whose workspace or bin a path lies inside. */
export const ownerOfTree = (path: string) => /^(?:workspaces|files\/bin)\/([^/]+)\//.exec(path)?.[1];
