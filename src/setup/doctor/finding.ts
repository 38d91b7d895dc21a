import { messageOf } from '../../support/errors.js';

/** A problem stops something from working; a warning costs a file, or some speed. */
export type Finding =
  | { readonly status: 'ok'; readonly text: string }
  | { readonly status: 'warning' | 'problem'; readonly text: string; readonly repair: string };

export interface Section {
  readonly title: string;
  readonly findings: readonly Finding[];
}

export const ok = (text: string): Finding => ({ status: 'ok', text });
export const warning = (text: string, repair: string): Finding => ({ status: 'warning', text, repair });
export const problem = (text: string, repair: string): Finding => ({ status: 'problem', text, repair });

/** A check that throws is itself a finding, so that the others still run. */
export function checked(
  check: () => Finding[],
  repair = 'Mend what the message names, then run doctor again.',
): Finding[] {
  try {
    return check();
  } catch (error) {
    return [problem(messageOf(error), repair)];
  }
}
