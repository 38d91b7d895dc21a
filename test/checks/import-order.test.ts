import { expect, test } from 'vitest';
import { importsAgainstOrder } from '../../scripts/import-order.js';
import { tempFolder } from '../support/temp-folder.js';

test('imports may run down the order, and from a way in to the library', () => {
  const source = tempFolder({
    'index.ts': "export { a } from './tools/a.js';",
    'cli/main.ts': "import '../index.js';\nawait import('../mcp/server.js');",
    'tools/deep/a.ts': "import { b } from '../b.js';\nimport type { C } from '../../support/c.js';",
  });
  expect(importsAgainstOrder(source)).toEqual([]);
});

test('each import that runs up or sideways is named with its line, as is a folder with no place', () => {
  const source = tempFolder({
    'config/a.ts': "\nimport type {\n  B,\n} from '../vault/b.js';",
    'extra/a.ts': '',
    'mcp/a.ts': "await import('../hermes/b.js');",
    'tools/a.ts': "export * from '../index.js';",
  });
  expect(importsAgainstOrder(source)).toEqual([
    'config/a.ts:4: config may not import vault',
    'extra/a.ts:1: extra has no place in scripts/import-order.ts',
    'mcp/a.ts:1: mcp may not import hermes',
    'tools/a.ts:1: tools may not import library',
  ]);
});
