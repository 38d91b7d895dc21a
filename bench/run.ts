import { accessSync, constants, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { shellCommand } from '../src/setup/shell.js';
import { messageOf } from '../src/support/errors.js';
import { packageFile } from '../src/support/package-files.js';
import { notesOption, positiveInteger, runCommand, shapeOption } from './command.js';
import { Contest, type Group } from './contest.js';
import { listFiles, writeInto } from './data/files.js';
import { SHAPES, type ShapeName, writeVault } from './data/vault.js';
import { check, hook, start } from './groups/commands.js';
import { edits } from './groups/edits.js';
import { core, floors, index, scale } from './groups/engines.js';
import { code, workbook } from './groups/formats.js';
import { lateEvents } from './groups/late-events.js';
import { tools } from './groups/tools.js';
import { bundleChildren } from './process/children.js';
import { CLI, scratchFolder } from './process/scratch.js';
import { chartOf } from './report/chart.js';
import { describeHardware, findSoftware } from './report/machine.js';
import {
  type Report,
  reportJson,
  reportMarkdown,
  type Section,
  sectionMarkdown,
  summaryMarkdown,
  withResults,
} from './report/report.js';

const GROUPS: Readonly<Record<string, Group>> = {
  floors,
  index,
  core,
  tools,
  start,
  edits,
  late: lateEvents,
  check,
  code,
  workbook,
  hook,
  scale,
};
const NAMES = Object.keys(GROUPS);
const PAGE = packageFile('docs', 'benchmarks.md');
const CHART = 'benchmarks.svg';

interface Flags {
  readonly shape: ShapeName;
  readonly notes?: number;
  readonly repeats: number;
  readonly vault?: string;
  readonly only?: readonly string[];
  readonly scale?: boolean;
  readonly jsonOut?: string;
  readonly mdOut?: string;
  readonly svgOut?: string;
  readonly updateDocs?: boolean;
}

function groupNames(text: string, earlier: string[] = []): string[] {
  const names = text.split(',').map((name) => name.trim());
  const unknown = names.find((name) => !NAMES.includes(name));
  if (unknown !== undefined)
    throw new InvalidArgumentError(`There is no group "${unknown}". Choose from ${NAMES.join(', ')}.`);
  return [...earlier, ...names];
}

/** Tried now, so that a slip does not show only after minutes of measuring. */
function outputFile(file: string): string {
  try {
    accessSync(path.dirname(file), constants.W_OK);
  } catch {
    throw new InvalidArgumentError(`${path.dirname(file)} is not a folder that can be written to.`);
  }
  return file;
}

/** A person's vault is copied, as some rows edit notes. Only Markdown is taken, so that every engine has the same files. */
function prepareVault({ vault: source, shape, notes = SHAPES[shape].usualCount }: Flags): string {
  const vault = scratchFolder('vault');
  if (source === undefined) {
    writeVault(vault, shape, notes);
    return vault;
  }
  if (!statSync(source, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`--vault ${source} is not a folder.`);
  const files = listFiles(source).filter((file) => /\.md$/i.test(file));
  if (files.length === 0) throw new Error(`--vault ${source} holds no Markdown notes.`);
  for (const file of files) writeInto(vault, path.relative(source, file), readFileSync(file));
  if (existsSync(path.join(source, '.obsidian'))) writeInto(vault, '.obsidian/app.json', '{}\n');
  return vault;
}

function write(report: Report, { jsonOut, mdOut, svgOut, updateDocs }: Flags, isWhole: boolean): void {
  if (jsonOut) writeFileSync(jsonOut, reportJson(report));
  if (mdOut) writeFileSync(mdOut, reportMarkdown(report));
  if (svgOut) writeFileSync(svgOut, chartOf(report));
  if (!isWhole) throw new Error(`Some groups failed${updateDocs ? ', so the docs stay as they were' : ''}.`);
  if (!updateDocs) return;
  const results = `![Each ratio below that has a target, as a bar](${CHART})\n\n${reportMarkdown(report)}`;
  writeFileSync(PAGE, withResults(readFileSync(PAGE, 'utf8'), results));
  writeFileSync(packageFile('docs', CHART), chartOf(report));
}

async function run(flags: Flags): Promise<void> {
  if (!existsSync(CLI)) throw new Error('node-search is not built. Run `npm run build` first.');
  const isChosen = (name: string) => flags.only?.includes(name) || (name === 'scale' ? flags.scale : !flags.only);
  if (isChosen('scale') && flags.vault) throw new Error('The scale group needs synthetic notes. Leave out --vault.');
  const software = findSoftware();
  await bundleChildren();
  const contest = new Contest(prepareVault(flags), flags.repeats, Boolean(isChosen('core') || isChosen('scale')));
  const bytes = contest.files.reduce((sum, file) => sum + statSync(file).size, 0);

  const chosen = Object.entries(GROUPS).filter(([name]) => isChosen(name));
  const sections: Section[] = [];
  for (const [name, { title, note, measure }] of chosen) {
    try {
      const section = { title, note, rows: await measure(contest) };
      sections.push(section);
      console.log(sectionMarkdown(section));
    } catch (error) {
      console.error(`The group ${name} failed: ${messageOf(error)}\n`);
    }
  }

  const args = process.argv.slice(2);
  const report: Report = {
    command: args.length > 0 ? `npm run bench -- ${shellCommand(args)}` : 'npm run bench',
    hardware: describeHardware(),
    software,
    vault: { isSynthetic: flags.vault === undefined, notes: contest.files.length, bytes },
    repeats: flags.repeats,
    sections,
  };
  console.log(summaryMarkdown(report));
  write(report, flags, sections.length === chosen.length);
}

await runCommand(
  new Command('npm run bench --')
    .description('Time the built node-search beside its peers, on the same notes and queries.')
    .addOption(shapeOption())
    .addOption(notesOption())
    .addOption(new Option('--vault <dir>', "use a copy of this folder's notes instead").conflicts(['notes', 'shape']))
    .option('--repeats <count>', 'fresh processes for each engine; the median counts', positiveInteger, 3)
    .option('--only <groups>', `some of ${NAMES.join(', ')}`, groupNames)
    .option('--scale', 'add the scale group: a vault ten times as large')
    .option('--json-out <file>', 'write the figures as JSON', outputFile)
    .option('--md-out <file>', 'write the tables as Markdown', outputFile)
    .option('--svg-out <file>', 'write the chart', outputFile)
    .addOption(
      new Option('--update-docs', 'put the tables and the chart in docs/benchmarks.md').conflicts([
        'only',
        'vault',
        'shape',
      ]),
    )
    .action(run),
);
