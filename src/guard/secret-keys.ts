// Redaction misses a password with spaces, and a word behind a key that may mean something else. So no answer
// volunteers the value of a property whose key may name a secret.

import { redact } from './redact.js';

/** Keys that the core's table lacks, or takes for a secret's only if the value looks like one. */
const DOUBTFUL_KEY = /pin\b|key\b|passe?\b|secret|token|密钥|cred[es]|log.?in/i;
/** What the core hides behind any label of a password. */
const SAMPLE_PASSWORD = 'hunter2';

/** Takes a property's key, or its whole line. */
export function hasSecretKey(property: string): boolean {
  const [key = ''] = property.split(/[:=]/, 1);
  const sample = `${key}: ${SAMPLE_PASSWORD}`;
  return DOUBTFUL_KEY.test(key) || redact(sample) !== sample;
}
