import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { packExtension } from '@anthropic-ai/mcpb';
import { runtimeFiles } from '../src/setup/package-copy.js';
import { packageFile } from '../src/support/package-files.js';
import { TOOLS } from '../src/tools/table.js';

// Packs the built package as an extension for Claude Desktop. The one argument is the file to write.

const { version, description, keywords, license, engines } = JSON.parse(
  readFileSync(packageFile('package.json'), 'utf8'),
);

/** Claude Desktop fills these in. */
const variable = (name: string): string => `\${${name}}`;

const MANIFEST = {
  manifest_version: '0.3',
  name: 'node-search',
  display_name: 'node-search',
  version,
  description,
  author: { name: 'The node-search contributors' },
  keywords,
  license,
  server: {
    type: 'node',
    entry_point: 'dist/cli.js',
    mcp_config: {
      command: 'node',
      args: [`${variable('__dirname')}/dist/cli.js`, 'mcp', variable('user_config.folders')],
      env: { NODE_SEARCH_EXCLUDE: variable('user_config.excluded_folders') },
    },
  },
  user_config: {
    folders: {
      type: 'directory',
      title: 'Notes',
      description: 'Your vault, or any folders of notes. Claude can read what is in them, and change nothing.',
      multiple: true,
      required: true,
    },
    excluded_folders: {
      type: 'string',
      title: 'Folders to keep out',
      description: 'Names from the top of the vault, with commas between them, such as: Private, Work/HR',
      default: '',
    },
  },
  tools: TOOLS.map(({ name, description }) => ({ name, description })),
  // The journal prompt is listed by the server.
  prompts_generated: true,
  compatibility: { runtimes: { node: engines.node } },
};

/** Bytecode fits only the Node that built it, and Claude Desktop brings its own. */
const isNeeded = (name: string): boolean => !/\.(?:v8|py)$/.test(name);

const outputPath = path.resolve(process.argv[2] ?? `node-search-${version}.mcpb`);
const extensionPath = mkdtempSync(path.join(os.tmpdir(), 'node-search-bundle-'));
try {
  for (const name of runtimeFiles().filter(isNeeded)) cpSync(packageFile(name), path.join(extensionPath, name));
  writeFileSync(path.join(extensionPath, 'manifest.json'), JSON.stringify(MANIFEST, null, 2));
  if (await packExtension({ extensionPath, outputPath, silent: true })) console.log(outputPath);
  else throw new Error(`${outputPath} could not be packed.`);
} finally {
  rmSync(extensionPath, { recursive: true });
}
