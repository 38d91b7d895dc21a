import type { ErrorCode } from '../../support/errors.js';
import type { DocumentFormat } from '../format.js';
import type { Grammar } from '../symbols/grammars.js';

/** Answered with an `ExtractedDocument`. */
export interface DocumentJob {
  readonly format: DocumentFormat;
  readonly bytes: Uint8Array;
  /** How far an archive may unpack. */
  readonly unpackedBytes: number;
}

/** Answered with a list of `CodeSymbol`. */
interface SymbolsJob {
  readonly grammar: Grammar;
  readonly source: string;
}

export type Job = DocumentJob | SymbolsJob;

export type WorkerReply<Result> = { readonly result: Result } | { readonly code: ErrorCode; readonly reason: string };
