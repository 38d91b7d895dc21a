import { extensionOf } from '../format.js';

/** Each tree-sitter grammar that ships, with its extensions. TSX covers JavaScript, and C++ covers C. */
export const GRAMMARS = {
  typescript: ['ts', 'mts', 'cts'],
  tsx: ['tsx', 'js', 'jsx', 'mjs', 'cjs'],
  python: ['py', 'pyi', 'pyw'],
  go: ['go'],
  rust: ['rs'],
  java: ['java'],
  cpp: ['c', 'h', 'cc', 'cpp', 'cxx', 'c++', 'hh', 'hpp', 'hxx', 'inl', 'ino', 'cu'],
  'c-sharp': ['cs', 'csx'],
  php: ['php', 'phtml'],
} as const satisfies Record<string, readonly string[]>;

export type Grammar = keyof typeof GRAMMARS;

export const LANGUAGE_NAMES = 'TypeScript, JavaScript, Python, Go, Rust, Java, C, C++, C# and PHP';

export function grammarOf(fileName: string): Grammar | undefined {
  const extension = extensionOf(fileName);
  return (Object.keys(GRAMMARS) as Grammar[]).find((grammar) => GRAMMARS[grammar].some((known) => known === extension));
}
