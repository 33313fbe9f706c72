export interface ProjectSummary {
  id: string;
  name: string;
  conversationCount: number;
  fileCount: number;
}

/** A project as routes and pages see it. */
export interface ProjectView {
  id: string;
  name: string;
  instructions: string;
  files: { id: string; filename: string; mediaType: string; size: number; path: string; url: string }[];
}
