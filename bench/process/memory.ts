import { readFileSync } from 'node:fs';

const KB_IN_MB = 1024;

/** Only Linux tells one process the peak memory of another. */
export const CAN_READ_MEMORY = process.platform === 'linux';

/** Megabytes of resident memory. */
export function memoryOf(pid: number): { now: number; peak: number } {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  const field = (name: string) => Number(new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(status)?.[1]) / KB_IN_MB;
  return { now: field('VmRSS'), peak: field('VmHWM') };
}

/** On Linux `maxRSS` starts at the size of the parent, so it is not used there. */
export function ownPeakMemory(): number {
  return CAN_READ_MEMORY ? memoryOf(process.pid).peak : process.resourceUsage().maxRSS / KB_IN_MB;
}
