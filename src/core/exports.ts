import { readFileSync } from 'node:fs';
import { instantiateSync } from '@assemblyscript/loader';
import type { Fact, Syntax } from '../../assembly/layout.js';
import { NodeSearchError } from '../support/errors.js';
import { packageFile } from '../support/package-files.js';

/**
 * What `assembly/index.ts` exports; the functions are documented there. Addresses come back signed, and flags as 0 or 1.
 * `test/core/boundary.test.ts` fails when this type and the core differ.
 */
export type CoreExports = {
  regionCount(): number;
  storedRegionCount(): number;
  regionHeader(region: number): number;
  sizeRegion(region: number, length: number): number;
  reserveHeap(bytes: number): void;
  checksumOfArgument(): bigint;

  expect(fileCount: number, textBytes: number): void;
  prepareStep(): number;
  cleanInput(file: number): void;
  redactArgument(): number;
  propertiesStart(): number;
  propertiesEnd(start: number): number;
  skipLines(start: number, lineCount: number): number;
  inputMayBeWithdrawn(from: number, to: number): number;
  findBlocks(mayHaveFrontmatter: boolean): void;
  findBodyLine(): number;
  findProse(): void;
  put(file: number, syntax: Syntax, freeIdBytes: number): void;
  removeFile(file: number): void;
  endBatch(): void;
  beginMerge(): void;
  mergeStep(): number;
  adoptFile(file: number, fileInBatch: number): void;
  beginCommit(purges: boolean): void;
  commitStep(): number;
  endCommit(): number;
  liveSections(): number;
  hasGarbage(): number;

  beginWriting(pageBytes: number): void;
  writeSnapshotStep(): number;
  openSnapshot(pageBytes: number): void;
  readSome(wantsAll: boolean): number;

  needFactsOf(file: number): void;
  needLinksOf(file: number): void;
  atomStart(kind: Fact, atom: number): number;
  atomEnd(kind: Fact, atom: number): number;
  listPaths(): void;
  listFlags(): void;
  listFilesWith(flags: number): void;
  listAtoms(kinds: number): void;
  listLinkTexts(file: number): void;
  listFactTexts(file: number, kind: Fact): void;
  listFactColumn(kind: Fact): void;
  findAtoms(): void;
  matchListedAtoms(kinds: number): void;

  setBase(): void;
  buildGraph(isObsidian: boolean): void;
  candidatesOfLink(link: number, source: number, isObsidian: boolean): void;
  candidatesOfName(): void;

  findMarkupOfArgument(): void;
  findInlinesOfArgument(kinds: number, isNote: boolean): void;
  splitWords(asName: boolean): void;
  countSectionsOfWords(): void;
  findTerm(): number;
  termsByPrefix(maxExtraBytes: number, languages: number): void;
  termsByInfix(): void;
  termsByDistance(limit: number): void;
  keyTermsOfFile(file: number, count: number): void;
  findFilesWithInfix(): void;
  findPartlyIndexedFiles(): void;
  markHoldersOfWords(bits: number): void;
  setFileLanguages(): void;
  languagesOfPrefix(): number;

  setQuery(fields: number, sectionsElsewhere: number): void;
  countSections(): number;
  search(wanted: number, perFile: number, window: number): number;
  findLinkedNames(): void;
  mayBeLinked(file: number): number;
  findIncomingLinks(): void;
  rerankHits(usesFeedback: boolean): void;
  coverageOfBest(): number;
  scoreFiles(): void;
  highlightArgument(): void;
  fieldsWithQueryTerms(file: number): number;

  setAutomaton(start: number): void;
  scanWithPage(page: number): number;
  scanArgument(): number;
};

const PAGE_BYTES = 64 * 1024;
/** Enough for the module's own tables. */
const INITIAL_PAGES = 8;
export const MAX_MEMORY_BYTES = 2 ** 32;

/** What `assembly/snapshot/pages.ts` imports. */
export type CoreImports = {
  readSnapshot(at: number, offset: number, length: number): void;
  refuseSnapshot(): never;
};

/** The core stopped in the middle of a call. Its memory cannot be trusted again. */
export class CoreFailure extends NodeSearchError {
  constructor(
    readonly kind: 'outOfMemory' | 'trap' | 'damagedSnapshot',
    cause?: unknown,
  ) {
    const reason =
      kind === 'outOfMemory'
        ? 'The index ran out of memory. Call again: it is rebuilt with the files that fit, and index_status names the others. To fit them all, choose a smaller root or set excluded_folders.'
        : 'The index failed and was dropped. Call again: it is rebuilt, without any file that made it fail.';
    super(kind === 'outOfMemory' ? 'too_large' : 'internal', reason, { cause });
  }

  static of(error: unknown): CoreFailure {
    if (error instanceof CoreFailure) return error;
    // The core executes `unreachable` only when memory or ids run out.
    return new CoreFailure(String(error).includes('unreachable') ? 'outOfMemory' : 'trap', error);
  }
}

let binary: Buffer<ArrayBuffer> | undefined;
let compiled: WebAssembly.Module | undefined;

export function coreBinary(): Buffer<ArrayBuffer> {
  binary ??= readFileSync(packageFile('dist', 'core.wasm'));
  return binary;
}

export function compiledCore(): WebAssembly.Module {
  compiled ??= new WebAssembly.Module(coreBinary());
  return compiled;
}

/** A worker takes the main thread's module, and with it the machine code that has been made for it. */
export function useCompiledCore(module: WebAssembly.Module): void {
  compiled = module;
}

/**
 * A new, empty index. Its first trap reaches `onFailure`, and then the caller, as a `CoreFailure`. Every later call throws
 * the same, since work that was paused meanwhile must not go on in memory that is half changed.
 */
export function instantiateCore(maxBytes: number, pages: CoreImports, onFailure: (failure: CoreFailure) => void) {
  const memory = new WebAssembly.Memory({ initial: INITIAL_PAGES, maximum: Math.floor(maxBytes / PAGE_BYTES) });
  const { instance } = instantiateSync(compiledCore(), { env: { memory }, pages });
  const guarded: Record<string, unknown> = {};
  let failure: CoreFailure | undefined;
  for (const [name, exported] of Object.entries(instance.exports)) {
    if (typeof exported !== 'function') continue;
    guarded[name] = (...args: unknown[]): unknown => {
      if (failure) throw failure;
      try {
        return exported(...args);
      } catch (error) {
        failure = CoreFailure.of(error);
        onFailure(failure);
        throw failure;
      }
    };
  }
  return { memory, exports: guarded as CoreExports };
}
