import { onTestFinished } from 'vitest';
import { LIMITS } from '../../src/support/limits.js';
import { vaultOf } from '../support/tool-vault.js';

/** The tool `query` over a vault of these files. */
export function queriesOver(files, optionsFor?) {
  const vault = vaultOf(files, optionsFor);
  const answer = (query, more = {}) => vault.json('query', { query, format: 'json', ...more });
  const rows = async (query, more = {}) => (await answer(query, more)).results[0].rows;
  return {
    ...vault,
    answer,
    rows,
    hints: async (query, more = {}) => (await answer(query, more)).hints ?? [],
    /** The paths of a `LIST`, or the first cells of any other query. */
    firsts: async (query, more = {}) =>
      (await rows(query, more)).map(([cell]) => (typeof cell === 'object' ? cell.link : cell)),
    /** An expression's value for the first note, which is also `this`. */
    value: async (expression) => {
      const query = `TABLE WITHOUT ID ${expression}\nWHERE file = this.file`;
      return (await rows(query, { this: Object.keys(files)[0] }))[0][0];
    },
  };
}

/** Lowers a limit until the test ends, so that it need not reach the real limit. */
export function lower(limit, value) {
  const real = LIMITS[limit];
  Object.assign(LIMITS, { [limit]: value });
  onTestFinished(() => void Object.assign(LIMITS, { [limit]: real }));
}
