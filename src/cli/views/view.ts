import type { ToolName } from '../../config/tool-names.js';
import type { List, Nodes, SearchHit, Sections, Table } from '../../library/answers.js';
import { counted } from '../../support/wording.js';
import { inPortuguese } from '../../tools/call/portuguese.js';
import { harmless } from '../terminal.js';
import { healthRemarks, journalText, nodeText, noteText, sectionText, statusText } from './documents.js';
import { wordsToShow } from './highlight.js';
import { fileLine, folderLine, foundLine, hitLines, recentLine, tagLine } from './lists.js';

export interface View {
  /** For stdout. */
  readonly text: string;
  /** For stderr. */
  readonly remarks: readonly string[];
  readonly found: boolean;
}

/** What the person asked, where that shapes the view. */
export interface Asked {
  readonly words: string;
  readonly detail: boolean;
  readonly offset: number;
}

const FIRST_EXCERPT = /^\[1\] /m;

function hintsOf({ hints = [] }: { hints?: string[] }): string[] {
  return hints.map((hint) => `hint: ${hint}`);
}

function listView<Result>(list: Omit<List<Result>, 'total'>, show: (result: Result) => string, asked: Asked): View {
  const { results, remaining } = list;
  const more = remaining ? [`+${remaining} more (--offset ${asked.offset + results.length}, or a higher --limit)`] : [];
  return {
    text: results.map((result) => show(result)).join('\n'),
    remarks: [...(results.length === 0 ? ['0 results'] : []), ...more, ...hintsOf(list)],
    found: results.length > 0,
  };
}

function nodesView(nodes: Nodes, asked: Asked): View {
  // Its own hints say how many more there are.
  const list = listView({ results: nodes.results, hints: nodes.hints }, nodeText, asked);
  return { ...list, remarks: [...list.remarks, ...healthRemarks(nodes)] };
}

function sectionsView(sections: Sections): View {
  const { results } = sections;
  const text = results.map((section) => sectionText(section, results.length === 1)).join('\n');
  const isOutline = results.some((section) => 'outline' in section && section.content === undefined);
  const advice = isOutline ? ['That is the outline. To read, add a title from it, or lines as in FILE:5-9.'] : [];
  return { text, remarks: [...advice, ...hintsOf(sections)], found: results.some((section) => !('error' in section)) };
}

function tableView(table: Table): View {
  const text = harmless(typeof table.table === 'string' ? table.table : JSON.stringify(table.table));
  const remarks = [
    ...(table.remaining ? [`+${counted(table.remaining, 'more row')}`] : []),
    ...(table.sheets && table.sheets.length > 1 ? [`This is ${table.sheet}, of: ${table.sheets.join(', ')}`] : []),
    ...hintsOf(table),
  ];
  return { text, remarks, found: table.row_start !== undefined };
}

/** An answer under English keys, as a person reads it. */
export function textView(tool: ToolName, answer: string, asked: Asked): View {
  if (tool === 'search_journal' || tool === 'read_excerpt') {
    return { text: journalText(answer), remarks: [], found: FIRST_EXCERPT.test(answer) };
  }
  const parsed = JSON.parse(answer);
  const words = wordsToShow(asked.words);
  switch (tool) {
    case 'search':
      return listView<SearchHit>(parsed, (hit) => hitLines(hit, words, asked.detail), asked);
    case 'find':
      return listView<SearchHit>(parsed, (file) => foundLine(file, words), asked);
    case 'list_folders':
      return listView(parsed, folderLine, asked);
    case 'list_files':
      return listView(parsed, fileLine, asked);
    case 'list_tags':
      return listView(parsed, tagLine, asked);
    case 'recent_notes':
      return listView(parsed, recentLine, asked);
    case 'node_search':
      return nodesView(parsed, asked);
    case 'get_section':
      return sectionsView(parsed);
    case 'read_table':
      return tableView(parsed);
    case 'get_note':
      return { text: noteText(parsed), remarks: hintsOf(parsed), found: true };
    case 'index_status':
    case 'refresh_index':
      return { text: statusText(parsed), remarks: hintsOf(parsed), found: true };
  }
}

/** The answer as an agent gets it, in either language. The journal's text is wrapped, so that it is JSON too. */
export function jsonView(tool: ToolName, answer: string): View {
  if (tool === 'search_journal') {
    return { text: harmless(JSON.stringify({ text: answer })), remarks: [], found: FIRST_EXCERPT.test(answer) };
  }
  const parsed = JSON.parse(answer);
  const field = (key: string) => parsed[key] ?? parsed[inPortuguese(key)];
  const found = tool === 'read_table' ? field('row_start') !== undefined : field('results')?.length !== 0;
  return { text: harmless(answer), remarks: [], found };
}
