import { isAscii } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

test.each(['cli.bundle.js', 'mcp-sdk.bundle.js'])('%s is ASCII, since the launcher does not decode it', (name) => {
  expect(isAscii(readFileSync(`dist/${name}`))).toBe(true);
});
