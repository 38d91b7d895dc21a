import { createInterface } from 'node:readline/promises';
import { applyChanges } from '../setup/plan/apply.js';
import { describeChanges, type Plan } from '../setup/plan/changes.js';
import { harmlessLine } from './terminal.js';

export interface ConsentFlags {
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
export async function carryOut(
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
