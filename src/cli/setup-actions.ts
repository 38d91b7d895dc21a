import { createInterface } from 'node:readline/promises';
import type { Command } from 'commander';
import { type ClaudeChoices, planClaude, planClaudeRemoval } from '../setup/claude/plan.js';
import { type ClientName, entriesText, serverEntry } from '../setup/clients.js';
import { largestFolders, vaultAt } from '../setup/folders.js';
import { planGemini, planGeminiRemoval } from '../setup/gemini.js';
import { planHermes, planHermesRemoval } from '../setup/hermes/plan.js';
import { applyChanges } from '../setup/plan/apply.js';
import { describeChanges, type Plan } from '../setup/plan/changes.js';
import { lastingProgram, runningProgram } from '../setup/program.js';
import { NodeSearchError } from '../support/errors.js';
import { commandSettings, sharedFlags } from './flags.js';
import { harmless, harmlessLine, print, remark } from './terminal.js';

interface ConsentFlags {
  readonly yes?: true;
  readonly dryRun?: true;
}

async function saysYes(output: NodeJS.WriteStream): Promise<boolean> {
  const prompt = createInterface({ input: process.stdin, output });
  // Ctrl-C and Ctrl-D close the prompt with no answer.
  const closed = new Promise<string>((resolve) => prompt.once('close', () => resolve('')));
  const answer = await Promise.race([prompt.question('Make these changes? [y/N] ').catch(() => ''), closed]);
  prompt.close();
  return /^y(es)?$/i.test(answer.trim());
}

async function reasonToStop({ yes, dryRun }: ConsentFlags, output: NodeJS.WriteStream): Promise<string | undefined> {
  if (dryRun) return 'This was a dry run, so nothing was changed.';
  if (yes) return undefined;
  if (!process.stdin.isTTY || !output.isTTY) return 'Nothing was changed: there is no terminal to ask on. Add --yes.';
  return (await saysYes(output)) ? undefined : 'Nothing was changed.';
}

/** Shows the plan, and makes its changes if the person agrees. Says whether things now are as planned. */
async function carryOut(
  plan: Plan,
  flags: ConsentFlags,
  output: NodeJS.WriteStream = process.stdout,
): Promise<boolean> {
  const paragraph = (lines: readonly string[]) => {
    if (lines.length > 0) output.write(`${lines.map(harmlessLine).join('\n')}\n\n`);
  };
  const listing = describeChanges(plan.changes);
  paragraph(listing.length > 0 ? ['The plan:', ...listing] : ['Nothing to change.']);
  paragraph(plan.notes);
  if (listing.length > 0) {
    const reason = await reasonToStop(flags, output);
    if (!reason) applyChanges(plan.changes);
    output.write(`${reason ?? 'Done.'}\n`);
    if (reason) return false;
  }
  for (const line of plan.nextSteps) output.write(`${harmlessLine(line)}\n`);
  return true;
}

type HostFlags = ConsentFlags & { readonly remove?: true };

const { env } = process;

function vaultOf(command: Command): string {
  const [root = '.', ...more] = sharedFlags(command).roots;
  if (more.length === 0) return vaultAt(root, env);
  throw new NodeSearchError(
    'invalid_argument',
    `setup ${command.name()} takes one --root. Run it once for each vault.`,
  );
}

export async function setUpHermes(command: Command): Promise<void> {
  const flags = command.opts<HostFlags & { profile?: string }>();
  const roots = () => sharedFlags(command).roots.map((root) => vaultAt(root, env));
  await carryOut(flags.remove ? planHermesRemoval(flags.profile, env) : planHermes(flags.profile, roots(), env), flags);
}

export async function setUpClaude(command: Command): Promise<void> {
  const flags = command.opts<HostFlags & Omit<ClaudeChoices, 'exclude'> & { exclude?: string[] | false }>();
  const choices = { ...flags, exclude: flags.exclude === false ? [] : flags.exclude };
  const vault = vaultOf(command);
  const plan = flags.remove ? planClaudeRemoval(vault, env) : planClaude(vault, choices, lastingProgram(env), env);
  await carryOut(plan, flags);
}

export async function setUpGemini(command: Command): Promise<void> {
  const flags = command.opts<HostFlags>();
  const vault = vaultOf(command);
  await carryOut(flags.remove ? planGeminiRemoval(vault) : planGemini(vault, lastingProgram(env)), flags);
}

/** Stdout has the entries alone. */
export async function printEntries(client: ClientName | undefined, command: Command): Promise<void> {
  const roots = commandSettings(command).settings.roots.map((root) => vaultAt(root, env));
  let program = lastingProgram(env);
  const plan = { changes: program.changes, notes: [], nextSteps: [] };
  if (plan.changes.length > 0 && !(await carryOut(plan, command.opts<ConsentFlags>(), process.stderr))) {
    program = runningProgram(env);
    remark(`Without that copy, what follows works only until ${program.folder} is cleared.`);
  }
  print(harmless(entriesText(serverEntry(program, roots), client)));
}

export function printLargestFolders(command: Command): void {
  const folders = largestFolders(vaultOf(command));
  const rows = folders.map(({ folder, files }) => `${String(files).padStart(7)}  ${harmlessLine(folder)}`);
  print(rows.length > 0 ? ['  files  folder', ...rows].join('\n') : 'The vault has no folders with files in them.');
}
