// The strings that announce a secret, and the rule that judges what follows each.

export enum Rule {
  /** A prefix that no word or identifier has. */
  Prefix,
  /** A prefix that may also begin a word or an identifier, so the rest must be long and random. */
  CommonPrefix,
  AwsKeyId,
  Jwt,
  TelegramToken,
  /** A part of a URL after which the rest lets anyone post or read. */
  Webhook,
  /** The name of a session's cookie, which also stands in addresses and logs. */
  SessionId,
  /** What follows the password in a data source name of Go's driver for MySQL. */
  DsnPassword,
  UrlPassword,
  /** The rules from here on match in any letter case, and need no long run of characters. */
  PrivateKey,
  Bearer,
  Authorization,
  Cookie,
  WifiCode,
  Pin,
  /** The label of a user's name and a password together. */
  LoginLabel,
  /** The label of a user's name, which a password may follow. */
  UserLabel,
  /** A word of a command line or of SQL that a password follows with no label. */
  Command,
  /** The label of a value that a person may have chosen. */
  PasswordLabel,
  /** The label of a value that a machine has drawn. */
  TokenLabel,
  /** A label that names other things too, unless one of `SECRET_QUALIFIERS` stands before it. */
  KeyLabel,
}

/** Calls `add` with each rule and its strings, which spaces separate. Labels are in lower case, with `+` for a space. */
export function listAnchors(add: (rule: Rule, anchors: string) => void): void {
  add(Rule.Prefix, 'sk-ant- sk-proj- sk-svcacct- sk-admin- sk-or-v1- sk-lf-'); // Anthropic, OpenAI, OpenRouter, Langfuse
  add(Rule.Prefix, 'ghp_ gho_ ghu_ ghs_ ghr_ github_pat_'); // GitHub
  add(Rule.Prefix, 'glpat- gldt- glrt- glptt- glcbt- gloas- glsoat- glagent-'); // GitLab
  add(Rule.Prefix, 'xoxa- xoxb- xoxc- xoxd- xoxe- xoxp- xoxr- xoxs- xapp-1-'); // Slack
  add(Rule.Prefix, 'AIzaSy GOCSPX- ya29.'); // Google
  add(Rule.Prefix, 'sk_live_ sk_test_ rk_live_ rk_test_ whsec_'); // Stripe, Clerk
  add(Rule.Prefix, 'shpat_ shpca_ shppa_ shpss_ sq0atp- sq0csp-'); // Shopify, Square
  add(Rule.Prefix, 'dop_v1_ doo_v1_ dor_v1_ dckr_pat_ dckr_oat_'); // DigitalOcean, Docker
  add(Rule.Prefix, 'pypi-AgE rubygems_ CLOJARS_ AKCp8 cmVmdGtu'); // Package registries
  add(Rule.Prefix, 'ATATT3 ATCTT3 lin_api_ lin_oauth_ PMAK-'); // Atlassian, Linear, Postman
  add(Rule.Prefix, 'xkeysib- xsmtpsib- sntrys_ sntryu_ glsa_ NRAK-'); // Brevo, Sentry, Grafana, New Relic
  add(Rule.Prefix, 'pscale_tkn_ pscale_pw_ pscale_oauth_ sb_secret_ AVNS_'); // PlanetScale, Supabase, Aiven
  add(Rule.Prefix, 'AGE-SECRET-KEY-1 ops_eyJ tskey- dp.pt. dp.st. dp.sa.'); // age, 1Password, Tailscale, Doppler
  add(Rule.Prefix, 'lsv2_pt_ lsv2_sk_ nvapi- CCIPAT_ bkua_'); // LangSmith, NVIDIA, CircleCI, Buildkite
  add(Rule.CommonPrefix, 'sk- sk_ hf_ gsk_ xai- pplx- r8_ csk- fw_ tvly- pcsk_ jina_'); // Models and their tools
  add(Rule.CommonPrefix, 'npm_ ntn_ secret_ figd_ sbp_ nfp_ rnd_ fo1_ fm2_ HRKU- pul- dapi'); // Workspaces and hosting
  add(Rule.CommonPrefix, 'SG. re_ key- pat-na1- pat-eu1- phx_ glc_ squ_ sqp_ sqa_'); // Mail and monitoring
  add(Rule.CommonPrefix, 'hvs. hvb. atlasv1. sl.u. sl.B AIza 1//0 LTAI AKID EAAA'); // Vaults and clouds
  add(Rule.AwsKeyId, 'AKIA ASIA ABIA ACCA');
  add(Rule.Jwt, 'eyJ');
  add(Rule.TelegramToken, ':AA');
  add(Rule.Webhook, 'hooks.slack.com/ webhook.office.com/ outlook.office.com/webhook/ hooks.zapier.com/ hc-ping.com/');
  add(Rule.Webhook, 'webhook/ webhooks/ hook/ hooks/ with/key/ make.com/ sig= Signature=');
  add(Rule.SessionId, 'SESSID= SESSIONID= sessionid= connect.sid=');
  add(Rule.DsnPassword, '@tcp( @tcp4( @tcp6( @unix( @cloudsql( @( @/');
  add(Rule.UrlPassword, '://');
  // The shortest labels come first, which gives each a group of its own in the SIMD search.
  add(Rule.KeyLabel, 'key');
  add(Rule.PasswordLabel, 'pwd pw: pw= psk pass password passwd passphrase passcode');
  add(Rule.TokenLabel, 'auth secret token credential 密钥 令牌');
  add(Rule.PrivateKey, '-begin');
  add(Rule.Bearer, 'bearer');
  add(Rule.Authorization, 'authorization');
  add(Rule.PasswordLabel, 'passwort kennwort passe senha seña пароль Пароль 密码 密碼 パスワード');
  add(Rule.PasswordLabel, 'wachtwoord lösenord hasło 비밀번호');
  add(Rule.PasswordLabel, 'ПАРОЛЬ seÑa lÖsenord hasŁo'); // In capitals: only ASCII is matched in any case
  add(Rule.KeyLabel, 'chave salt');
  add(Rule.Cookie, 'cookie');
  add(Rule.Command, 'curl mysql mariadb sshpass redis-cli identified');
  add(Rule.WifiCode, 'wifi');
  add(Rule.Pin, 'pin');
  add(Rule.LoginLabel, 'login log+in log-in logon log+on signin sign+in sign-in creds');
  add(Rule.UserLabel, 'user: username: account: 账号');
}

/** Words before `key` that make it a secret. */
export const SECRET_QUALIFIERS =
  'api access secret private license licence product signing encryption master account app application client auth ' +
  'subscription service admin recovery shared preshared session consumer deploy wifi';

/** Words before a label that make it something else. */
export const PUBLIC_QUALIFIERS =
  'public publickey pub publishable cite citation bibtex zotero item cache sort foreign partition idempotency page ' +
  'next continuation host registry object row issue gpg pgp';

/** Words after a label that make it something else, as in `token_id` and `PasswordFile`. */
export const PUBLIC_SUFFIXES =
  'id ids name file path dir url uri endpoint hash digest fingerprint thumbprint type length size count version ' +
  'arn address algorithm encoder policy expiry expires date time at changed updated field contract commit';

/** What stands between a label and its value in a sentence. */
export const COPULAS = 'is was ist est es é 是 为';
/** What goes on to say whose secret it is, as in `password for the router`. */
export const PREPOSITIONS = 'for of to de do da für';

/** Words before `password` that announce a pair, as in `user/password`. */
export const USER_WORDS = 'user username login email mail benutzer usuário usuario 账号 帐号 用户';
/** Users whose names name nothing else. */
export const ADMINISTRATORS = 'admin administrator root';

/** Ways to log in that have a number in their names, as in `Login: Google / Office365`. */
export const LOGIN_METHODS = 'oauth saml webauthn office365 microsoft365';
/** What stands between `log in` and a user's name in a sentence. */
export const LOGIN_PREPOSITIONS = 'with as using';

/** Words that stand in the place of a secret. */
export const PLACEHOLDERS = 'your xxx example placeholder changeme redacted';
/** What a manual puts for the password of a URL. */
export const URL_PLACEHOLDERS = 'password pass passwd pwd secret token senha passwort motdepasse contraseña';
/** Algorithms, types and programs with digits in their names, which say how a password is kept. */
export const ALGORITHMS =
  'sha aes md5 base64 argon2 argon2i argon2id pbkdf2 utf rsa wpa varchar nvarchar 1password keepass';

/** Words before `token` or `secret` that make it a credential, besides `SECRET_QUALIFIERS`. */
export const TOKEN_OWNERS = 'webhook jwt oauth bearer refresh bot github gitlab slack';
/** Words beside `password` or before `pass` that say whose it is. */
export const PASSWORD_OWNERS = 'wifi wi-fi wlan router admin root guest db smtp ftp prod';
/** Words before a label that make it a step or a question, as in `Reset password` and `has_token`. */
export const PASSWORD_VERBS =
  'change reset forgot forgotten update rotate show hide remember save has have is use uses need needs require ' +
  'requires no without';
/** What people write in the place of a password: whether there is one, how it stands, what to do, where it is kept. */
export const PASSWORD_STATES =
  'true false null none undefined empty blank unset unknown missing todo required optional mandatory enabled disabled ' +
  'always never default same unchanged changed updated reset rotated expired forgotten lost pending done invalid ' +
  'incorrect wrong valid weak strong hidden masked omitted removed encrypted hashed plain plaintext random ' +
  'generated auto-generated saved stored memorized protected inherit prompt above below bcrypt scrypt bearer ' +
  'needed available unavailable provided shared sent emailed received requested created issued renewed revoked ' +
  'deleted active inactive compromised leaked supported unsupported allowed denied free paid derived symmetric ' +
  'short-lived long-lived current-password new-password ' +
  'change update renew rotate revoke create generate request check verify remove delete replace ' +
  'bitwarden lastpass keepassxc dashlane enpass proton icloud keychain vault settings ' +
  'keine keins geändert unbekannt nenhuma alterada ninguna cambiada aucun inconnu ' +
  'leer erforderlich requerido obligatoire';
/** Words before a password's label that make the key name an error message. */
export const PASSWORD_ERRORS = 'invalid incorrect wrong missing empty weak';
/** What follows the number in a description such as `12-character`. */
export const LENGTH_UNITS = 'bit bits byte bytes char chars character characters digit digits letter word day';
/** Words that go on with the label of a PIN, as in `PIN code`. */
export const PIN_SUFFIXES = 'code number 码';
/** Words before `pin` or `Pin` that name another kind of pin. */
export const PIN_KINDS = 'per each rolling bowling safety hair bobby drawing push map gpio analog output';
/** Words that make a value of several words a sentence about a password. */
export const SENTENCE_WORDS =
  'a an as at be by if in is it no of on or to the and but for with from into inside under behind after before since ' +
  'until than then when that this these my your you our their his her its are was were been not must should can will ' +
  'may any all only just every last see ask use contact call enter user users least minimum maximum characters ' +
  'letters digits manager directory keying der die das dem den ein eine und ist auf bei im mit von wie siehe ao da ' +
  "don't can't it's " +
  'de do em no com el en la con para por que ver à au du le les une dans avec pour voir в и на пароль';
/** The last words of types and variables. */
export const TYPE_NAMES =
  'string str text char chars array bytes buffer number integer boolean bool object type field input value hash ' +
  'key credential credentials passphrase like here controller control';
