export interface NameCount {
  name: string;
  count: number;
}

export interface PropertySummary {
  name: string;
  /** The notes that give it a value. */
  notes: number;
  /** Of most of its values. An amount is a number with a unit, such as `12 EUR`. */
  type?: 'text' | 'number' | 'amount' | 'date' | 'link' | 'boolean' | 'url' | 'empty';
  /** Some notes have several values. */
  list?: true;
  /** The least and the greatest number, amount or date. */
  range?: [string, string];
  /** The commonest first, each with its count of notes. Spellings that differ in case or accents stand together. */
  values?: NameCount[];
  /** Distinct values that are not listed. */
  more_values?: number;
  /** One value, where hardly any repeats. */
  example?: string;
}

/** Its counts include the folders below it. */
export interface FolderSummary {
  /** Ends in a slash, or in `*` for the files that lie directly in the folder. */
  path: string;
  notes: number;
  /** The commonest extension among its other files, if those outnumber the notes. */
  other_files?: NameCount;
  /** The largest, with their counts of files. In Dendron, also the first steps of the notes' names. */
  subfolders?: NameCount[];
  more_subfolders?: number;
}

/** One folder, or several whose notes have the same properties. */
export interface FolderGroup {
  folders: FolderSummary[];
  more_folders?: number;
  properties?: PropertySummary[];
  more_properties?: number;
  /** The tags that at least half of its notes have. */
  tags?: string[];
}

/** Notes that are named for a day. */
export interface DatedNotes {
  folder: string;
  notes: number;
  from: string;
  to: string;
}

export interface Overview {
  /** `obsidian`, `logseq` or `dendron`. */
  programs?: string[];
  notes: number;
  /** By extension. */
  other_files?: NameCount[];
  /** Files whose extensions are not listed. */
  more_files?: number;
  open_tasks?: number;
  dated_notes?: DatedNotes[];
  groups?: FolderGroup[];
  /** Folders that no listed group has. */
  more_folders?: number;
  /** Bases, and notes that hold queries. */
  dashboards?: string[];
  /** CSV files and workbooks. */
  tables?: string[];
  /** With the number of notes that link to each. */
  most_linked?: NameCount[];
  tags?: NameCount[];
  more_tags?: number;
  /** For a call that names a property. `notes` is then all that stands beside it. */
  property?: PropertySummary & { folders?: NameCount[] };
  hints?: string[];
}
