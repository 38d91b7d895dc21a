import { describe, expect, test } from 'vitest';
import { vaultOf } from '../support/tool-vault.js';

const NOTES = { 'car.md': 'The car needs new tyres.', 'shop.md': 'Bread and milk.' };

describe('also', () => {
  test('finds a note that has none of the query’s words', async () => {
    const args = { query: 'automobile', also: ['cars', 'vehicle'], compact: false };
    expect(await vaultOf(NOTES).paths('search', args)).toEqual(['car.md']);
  });
});
