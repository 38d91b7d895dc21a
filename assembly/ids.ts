/** A file's slot. The host picks it, and it survives edits and compaction. */
export type FileId = u32;
/** These change at compaction. */
export type SectionId = u32;
export type TermId = u32;
export type AtomId = u32;

export const NONE: u32 = u32.MAX_VALUE;
/** Terms, atoms and sections share a word with eight bits of something else. */
export const ID_LIMIT: u32 = 1 << 24;
