// The one definition of a secret. Text is redacted as it enters, so nothing behind it holds one.

import { byteAt, startsWith, startsWithAnyCase } from '../memory/bytes';
import { hideBearerValue } from './bearer';
import { hideCommandPassword } from './command-secrets';
import { forgetParameters, hideAuthorization, hideCookies, hideLabelledValue } from './labelled-values';
import { hideLoginPassword } from './login-pairs';
import { hidePin } from './pins';
import { hidePlainValue } from './plain-passwords';
import { hideAwsKeyId, hideJwt, hidePrefixed, hideTelegramToken } from './prefixed-tokens';
import { hidePrivateKey } from './private-key';
import { anchorEnd, labelAt, prefixAt, ruleOf } from './secret-anchors';
import { CHUNK_BYTES, candidateOffset, findCandidates } from './secret-candidates';
import { forgetTables } from './secret-columns';
import { Evidence, hideValue } from './secret-evidence';
import { Rule } from './secret-table';
import { hasHidden, isHidden, openText, replaceHidden, textEnd } from './secret-text';
import { hideDsnPassword, hideUrlPassword, hideWebhook } from './url-secrets';
import { hideWifiPassword } from './wifi-code';

/** Whether the last `redact` replaced anything. */
export let foundSecret = false;

/** Replaces each secret by the mark and the line breaks that it held. Returns the new end. */
export function redact(from: usize, to: usize): usize {
  openText(from, to);
  forgetTables();
  forgetParameters();
  // With two callers neither function is inlined, so V8 optimises the small, hot one early, and within a long text.
  let chunk = from;
  for (; to - chunk > CHUNK_BYTES; chunk += CHUNK_BYTES)
    hideCandidates(chunk, findCandidates(chunk, chunk + CHUNK_BYTES));
  hideCandidates(chunk, findCandidates(chunk, to));
  foundSecret = hasHidden();
  return replaceHidden();
}

function hideCandidates(chunk: usize, count: u32): void {
  for (let i: u32 = 0; i < count; i++) {
    const at = chunk + candidateOffset(i);
    if (at < textEnd && !isHidden(byteAt(at))) hideSecretAt(at);
  }
}

/** A prefix and a label may begin alike, as `secret_` and `secret` do, so each kind has its turn. */
function hideSecretAt(at: usize): void {
  const prefix = prefixAt(at);
  if (prefix !== 0) applyRule(ruleOf(prefix), at, anchorEnd);
  const label = labelAt(at);
  if (label !== 0) applyRule(ruleOf(label), at, anchorEnd);
}

function applyRule(rule: Rule, at: usize, end: usize): void {
  if (rule === Rule.Prefix || rule === Rule.CommonPrefix) hidePrefixed(at, end, rule);
  else if (rule === Rule.AwsKeyId) hideAwsKeyId(at, end);
  else if (rule === Rule.Jwt) hideJwt(at);
  else if (rule === Rule.TelegramToken) hideTelegramToken(at, end);
  else if (rule === Rule.Webhook) hideWebhook(at, end);
  else if (rule === Rule.UrlPassword) hideUrlPassword(at, end);
  else if (rule === Rule.PrivateKey) hidePrivateKey(at);
  else if (rule === Rule.Bearer) hideBearerValue(at);
  else if (rule === Rule.Authorization) hideAuthorization(end);
  else if (rule === Rule.SessionId) hideValue(end, textEnd, Evidence.Token, true, false);
  else if (rule === Rule.Cookie) hideCookies(end);
  else if (rule === Rule.Command) hideCommandPassword(at, end);
  else if (rule === Rule.DsnPassword) hideDsnPassword(at, end);
  else if (rule === Rule.WifiCode) hideWifiPassword(end);
  else if (rule === Rule.Pin) hidePin(at, end);
  else applyLabel(rule, at, end);
}

/** `login` is also a command, and `credentials` and `password` may each stand before a pair. */
function applyLabel(rule: Rule, at: usize, end: usize): void {
  if (startsWith(at, end, 'login')) hideCommandPassword(at, end);
  if (rule >= Rule.PasswordLabel) hideLabelledValue(at, end, rule);
  if (startsWithAnyCase(at, end, 'credential')) hideLoginPassword(at, end, Rule.LoginLabel);
  else if (rule <= Rule.PasswordLabel) hideLoginPassword(at, end, rule);
  if (rule >= Rule.PasswordLabel) hidePlainValue(at, end, rule);
}
