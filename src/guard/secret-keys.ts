// Redaction misses a password that reads as a sentence, and a word behind a key that may mean something else, as
// `password gmail` may. So no answer volunteers the value of a property whose key holds such a label anywhere.

const SECRET_KEY =
  /^[^:=]*(?:pass(?:[wpc]|e?\b)|pwd|pw\b|psk|pin\b|secret|token|key\b|cred[es]|log.?in|senha|seña|kennwort|wachtwoord|lösenord|hasło|пароль|密[码碼钥]|令牌|パスワード|비밀번호)/i;

/** Takes a property's key, or its whole line. */
export function hasSecretKey(property: string): boolean {
  return SECRET_KEY.test(property);
}
