import { describe, expect, it } from 'vitest';
import { nearNames } from '../../src/support/near-names.js';

describe('nearNames', () => {
  it('puts the same name first, then misspellings, then names that hold it', () => {
    expect(nearNames('garden', ['Garden plan', 'Kitchen', 'Gardon', 'GARDEN'])).toEqual([
      'GARDEN',
      'Gardon',
      'Garden plan',
    ]);
  });

  it('is blind to accents and separators', () => {
    expect(nearNames('reuniao-de-ACAO', ['Reunião de ação', 'Reunião'], 1)).toEqual(['Reunião de ação']);
  });

  it('counts swapped neighbours as one typo', () => {
    expect(nearNames('tgas', ['tags', 'mode'])).toEqual(['tags']);
  });

  it('offers nothing when nothing is near', () => {
    expect(nearNames('zebra', ['Garden', 'a', 'ze'])).toEqual([]);
    expect(nearNames('', ['a', ''])).toEqual([]);
  });

  it('gives one answer whatever the order of the candidates, without repeats', () => {
    const names = ['plan c', 'plan a', 'plan b', 'plan a', 'plan d'];
    expect(nearNames('plan', names)).toEqual(['plan a', 'plan b', 'plan c']);
    expect(nearNames('plan', names.toReversed())).toEqual(['plan a', 'plan b', 'plan c']);
  });
});
