import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/support/limits.js';
import { packageFile } from '../../src/support/package-files.js';

const [, TABLE] = readFileSync(packageFile('docs', 'privacy.md'), 'utf8').split('\n## Limits\n');

/** The unit is the end of the limit's name. */
function spelled(name, value) {
  if (name.endsWith('Ms')) return `${value / 1000} s`;
  if (name.endsWith('Chars')) return `${value.toLocaleString('en')} characters`;
  if (!name.endsWith('Bytes')) return value.toLocaleString('en');
  const power = Math.floor(Math.log2(value) / 10);
  return `${value / 1024 ** power} ${['bytes', 'KB', 'MB', 'GB'][power]}`;
}

test.each(Object.entries(LIMITS))('the page on privacy states the limit %s', (name, value) => {
  const text = spelled(name, value);
  const stated = TABLE.match(new RegExp(String.raw`(?<![\d,.])${text}(?!\w|,\d)`, 'g')) ?? [];
  // Two limits of one size need a mention each.
  const alike = Object.entries(LIMITS).filter((limit) => spelled(...limit) === text);
  expect(stated.length, `mentions of "${text}" under Limits in docs/privacy.md`).toBeGreaterThanOrEqual(alike.length);
});
