// Claude Code starts this for every search, so it is a bundle of its own that loads no library.
// Its one argument is the vault. It prints nothing unless it has advice, and always exits with 0.
import { readFileSync, writeSync } from 'node:fs';
import { answerTo } from './answer.js';

const [STDIN, STDOUT] = [0, 1];

try {
  const answer = answerTo(JSON.parse(readFileSync(STDIN, 'utf8')), process.argv[2] ?? '');
  if (answer) writeSync(STDOUT, JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', ...answer } }));
} catch {
  // Fail open: whatever went wrong, the search goes ahead.
}
