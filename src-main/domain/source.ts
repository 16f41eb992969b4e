/** Which columns of a table, or fields of a JSON record, go to the judges. What is left out is chosen by Winnow. */
export interface Columns {
  /** Empty for none. */
  readonly title?: string;
  readonly text?: readonly string[];
}

/** How the owner wants a source read. */
export interface Reading {
  readonly columns?: Columns;
  /** Records dated before this time are left out. Those with no date are kept. */
  readonly since?: number;
}

/** Where a project's items come from. */
export interface Source extends Reading {
  readonly id: number;
  /** `pasted` is standard input, or anything else that cannot be read again. */
  readonly kind: 'path' | 'feed' | 'pasted';
  /** As the owner gave it: an absolute path, an address or a name. */
  readonly location: string;
  readonly confidential: boolean;
  /** Whether a sync reads it again. */
  readonly watched: boolean;
  readonly lastSuccess: number | null;
  /** From the last reading, where that had a problem. */
  readonly lastError: string | null;
  /** How many occurrences it has: a record that is in it twice counts twice. */
  readonly items: number;
  /** Those that are confidential in themselves, as mail is. */
  readonly confidentialItems: number;
}
