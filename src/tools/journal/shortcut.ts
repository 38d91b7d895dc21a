/** The call behind `node-search journal`, `/journal` and the `journal` prompt: a search, or with no words the status. */
export function journalShortcut(words: string): { tool: 'search_journal' | 'index_status'; args: { query?: string } } {
  const query = words.trim();
  return query ? { tool: 'search_journal', args: { query } } : { tool: 'index_status', args: {} };
}
