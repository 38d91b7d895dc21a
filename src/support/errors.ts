export type ErrorCode =
  | 'invalid_argument'
  | 'too_broad'
  | 'outside_roots'
  | 'denied'
  | 'not_found'
  | 'ambiguous'
  | 'unsupported'
  | 'too_large'
  | 'unreadable'
  | 'expired'
  | 'invalid_config'
  | 'internal';

/** Every failure that a caller sees. The message gives the cause, the bad value and the repair. */
export class NodeSearchError extends Error {
  override readonly name = 'NodeSearchError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `ENOENT`-style code of a failed system call. */
export function systemCodeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}
