// Runs the plugin in real Python, under the stand-in for Hermes in `host.py`.

import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { packageFile } from '../../src/support/package-files.js';
import { cleanEnv } from '../support/built.js';
import { tempFolder } from '../support/temp-folder.js';

const PYTHON = execFileSync('python3', ['-c', 'import sys; print(sys.executable)'], { encoding: 'utf8' }).trim();
const STAND_IN = readFileSync(packageFile('test/hermes/host.py'), 'utf8');

export const home = (name, more = {}) => tempFolder({ [`brain/${name}.md`]: `The ${name} came back.\n`, ...more });

/** The plugin's sources, with nothing built. */
export function unbuilt(more = {}) {
  const plugin = tempFolder(more);
  for (const name of ['plugin.yaml', '__init__.py', 'hermes_plugin']) {
    cpSync(packageFile(name), `${plugin}/${name}`, { recursive: true });
  }
  return plugin;
}

export function hermes(scenario, { homes = [], env = {}, plugin = packageFile() } = {}) {
  const indent = /^\n( *)/.exec(scenario)?.[1] ?? '';
  const input = STAND_IN + scenario.replaceAll(`\n${indent}`, '\n');
  const options = {
    input,
    env: cleanEnv({ HERMES_HOME: homes[0] ?? '', ...env }),
    encoding: 'utf8',
    timeout: 50_000,
  } as const;
  const { stdout, stderr } = spawnSync(PYTHON, ['-B', '-', plugin, ...homes], options);
  expect(stderr).not.toContain('Traceback');
  return JSON.parse(stdout);
}
