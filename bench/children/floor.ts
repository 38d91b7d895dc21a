// The least that any engine must do with a folder: list its files, and stat or read each.
import { readFileSync, statSync } from 'node:fs';
import { listFiles } from '../data/files.js';
import { answer } from './job.js';

export interface FloorJob {
  readonly folder: string;
  readonly action: 'stat' | 'read';
  readonly passes: number;
}

void answer<FloorJob, number[]>(({ folder, action, passes }) =>
  Array.from({ length: passes }, () => {
    const start = performance.now();
    for (const file of listFiles(folder)) action === 'stat' ? statSync(file) : readFileSync(file);
    return performance.now() - start;
  }),
);
