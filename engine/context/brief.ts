import type { Profile } from "@/engine/resolver/binding";
import type { Room } from "@/engine/surfaces/room";
import type { FilePart } from "@/engine/turn/entry";
import type { UndoNote } from "@/engine/undo/undo-notes";

/** What stands for a whole conversation. Its rules are in every prompt word for word, and never summarised. */
export interface Brief {
  /** The user's own, from the settings. */
  instructions: string;
  /** Who the agent is, from the settings too. */
  persona?: string;
  /** The adjustments to it that the user has approved. */
  traits?: readonly string[];
  /** What the modes of Ψ and Ω ask of the agent, from the settings too. */
  manner?: string;
  project?: { id: string; name: string; instructions: string; files: FilePart[] };
  /** The system messages of the program that began this conversation. */
  clientInstructions: string;
  /** Oldest first. Only ever the user's own words. */
  pins: string[];
  undoNotes?: UndoNote[];
  /** Nothing of the conversation is remembered. */
  private?: boolean;
  /** The brain preset that the agent has set for it. */
  presetId?: string;
  /** It is in Code mode, on this folder of the workspace. */
  repo?: string;
  /** Others read along, in this place of a chat app. */
  room?: Room;
  /** What the user says that place is for. */
  purpose?: string;
  /** They have said nothing of it yet. */
  unmapped?: boolean;
  /** Those that are bound to where it is held, from the widest layer down. */
  profiles?: readonly Profile[];
}
