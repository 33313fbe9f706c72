import type { FileChange, TextChange } from "./compare";
import type { Provenance, SkillStatus } from "./skill";
import type { Triggers } from "./triggers";

// Skills as routes and pages see them. Times are in ISO 8601.

export interface VersionRef {
  id: string;
  version: number;
}

interface Named {
  id: string;
  name: string;
  description: string;
  status: SkillStatus;
}

export interface AddedSkill extends Named {
  version: number;
  result: "added" | "new_version" | "unchanged";
  warnings: string[];
}

export interface SkillImport {
  skills: AddedSkill[];
  failed: { path: string; reason: string }[];
}

export interface SkillView extends Named {
  provenance: Provenance;
  approvedVersion: number | null;
  pendingVersion: number | null;
  uses: number;
  lastUsedAt: string | null;
}

export interface VersionView {
  version: number;
  provenance: Provenance;
  source: string | null;
  conversationId: string | null;
  untrusted: boolean;
  approvedAt: string | null;
  createdAt: string;
}

export interface SkillWithVersions extends SkillView {
  versions: VersionView[];
}

export interface VersionReview extends VersionView {
  description: string;
  instructions: string;
  text: string;
  triggers: Triggers;
  warnings: string[];
  comparedWith: number | null;
  changes: TextChange[];
  files: FileChange[];
}
