// What several checks of the real Hermes share: its files, calls and ways to install the plugin.

import { cpSync, existsSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'vitest';
import { packageFile } from '../../../src/support/package-files.js';
import { BUILD } from './hermes.js';

export const PLUGIN = '.hermes/plugins/node-search';
export const OPENED = '.hermes/node-search/open-platforms';
export const CLOSED = '.hermes/node-search/closed-platforms';
export const HIT = 'Birds.md:3:The heron came back.';
export const SEARCH = ['vault_search', { query: 'heron' }] as const;
export const WEB_OFF = ['PUT', 'tools/toolsets/web', { enabled: false }] as const;
export const DEFERRED = { tools: { tool_search: { enabled: 'on' } } };

export const containing = (text: string) => expect.stringContaining(text);

/** The build, as a clone of the sources has it after `npm ci`. */
export function installAsClone({ home }) {
  const names = ['__init__.py', 'hermes_plugin', 'plugin.yaml', 'package.json', 'dist', 'src/index.ts'];
  for (const name of names.filter((one) => existsSync(path.join(BUILD, one)))) {
    cpSync(path.join(BUILD, name), path.join(home, PLUGIN, name), { recursive: true });
  }
}

export async function installFromGit(owner) {
  const repository = path.join(owner.home, 'built');
  await owner.run(packageFile('node_modules/.bin/tsx'), [packageFile('scripts/hermes-repository.ts'), repository]);
  const command = ['plugins', 'install', pathToFileURL(repository).href, '--enable'];
  return owner.run('hermes', command, '~/notes\n');
}
