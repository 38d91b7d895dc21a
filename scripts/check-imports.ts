import { importsAgainstOrder } from './import-order.js';

const problems = importsAgainstOrder('src');
for (const problem of problems) console.error(`src/${problem}`);
process.exitCode = problems.length > 0 ? 1 : 0;
