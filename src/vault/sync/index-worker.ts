// The other side of an `IndexThread`. It says that it is ready, and then answers each job in its turn.

import { parentPort, workerData } from 'node:worker_threads';
import { useCompiledCore } from '../../core/exports.js';
import { Analyser, type Job } from './analyser.js';

useCompiledCore(workerData.core);
const analyser = new Analyser(workerData.rules);
parentPort?.on('message', (job: Job) => {
  const analysis = analyser.analyse(job);
  parentPort?.postMessage(analysis, analysis && [analysis.bytes.buffer]);
});
parentPort?.postMessage(undefined);
