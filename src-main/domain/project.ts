/** What the owner asks of the judges. A null prompt or guard leaves the default in force. */
export interface Brief {
  readonly criteria: string;
  readonly prompt: string | null;
  readonly guard: string | null;
}

export interface SavedBrief extends Brief {
  readonly version: number;
  readonly savedAt: number;
}

export interface ProjectOptions {
  readonly name: string;
  readonly confidential: boolean;
  /** The owner's choice to sort with the learner alone. */
  readonly noModel: boolean;
  /** The model reads every item, however large the pile. */
  readonly noShortcuts: boolean;
  /** The window has the model read only a few items, until the owner has seen those and turns this off. */
  readonly pilot: boolean;
}

export interface Project extends ProjectOptions, Brief {
  readonly id: number;
  /** Counts the changes to the brief, from 1. */
  readonly version: number;
  /** Whether the learner classifies the items that the model has not read. Otherwise they wait. */
  readonly learnerFiles: boolean;
}
