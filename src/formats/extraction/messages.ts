import type { ErrorCode } from '../../support/errors.js';
import type { ExtractedDocument } from '../document.js';
import type { DocumentFormat } from '../format.js';

export interface Job {
  readonly format: DocumentFormat;
  readonly bytes: Uint8Array;
  /** How far an archive may unpack. */
  readonly unpackedBytes: number;
}

export type Outcome = { readonly document: ExtractedDocument } | { readonly code: ErrorCode; readonly reason: string };
