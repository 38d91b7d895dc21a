/** "1 note", "2 notes". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** The sentence that offers near names, or `otherwise` when there are none. */
export function didYouMean(near: readonly string[], otherwise: string): string {
  return near.length > 0 ? `Did you mean: ${near.join(', ')}?` : otherwise;
}
