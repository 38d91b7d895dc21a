// The table of secrets, rule by rule. `§` stands for the secret, which is made up when the test runs.

import { describe, expect, test } from 'vitest';
import { listAnchors, Rule } from '../../assembly/text/secret-table.js';
import { redactText } from '../../src/core/scratch.js';
import { BASE36, BASE62, HEX, random } from './tokens.js';

const MARK = '[REDACTED]';

function expectHidden(text, secret) {
  const redacted = text.replaceAll('§', MARK);
  expect(redactText(text.replaceAll('§', () => secret))).toBe(redacted);
  expect(redactText(redacted)).toBe(redacted);
}

const ESCAPES = {
  plain: (mark) => mark,
  Markdown: (mark) => `\\${mark}`,
  percent: (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
  'percent twice': (mark) => `%25${mark.charCodeAt(0).toString(16)}`,
  decimal: (mark) => `&#${mark.charCodeAt(0)};`,
  hex: (mark) => `&#x${mark.charCodeAt(0).toString(16)};`,
  JSON: (mark) => `\\u00${mark.charCodeAt(0).toString(16)}`,
};

test.each(Object.entries(ESCAPES))('every prefix of the table is found, with marks in %s', (_, escapeMark) => {
  const prefixes = [];
  listAnchors((rule, anchors) => rule <= Rule.CommonPrefix && prefixes.push(...anchors.split(' ')));
  expect(prefixes.length).toBeGreaterThan(100);
  for (const prefix of prefixes) {
    for (const text of ['See § here.', 'https://a.example/?t=§&b=1', '"a\\n§"', 'a%3D§']) {
      expectHidden(text, prefix.replace(/[-_.]/g, escapeMark) + random(36));
    }
  }
});

test.each([
  ['§', () => `SG.${random(22)}.${random(43)}`],
  ['§.', () => `${random(10, '123456789')}:AA${random(33)}`],
  ['https://api.telegram.org/bot§/getMe', () => `${random(9, '123456789')}%3AAA${random(33)}`],
  ['https://hooks.slack.com/§ and', () => `services/T0123ABCD/B0123ABCD/${random(24)}`],
  ['hooks.slack.com/§', () => `services/T0123ABCD/B0123ABCD/${random(24)}`],
  ['[a](https://discord.com/api/webhooks/§)', () => `123456789012345678/${random(68)}`],
  ['https://a.webhook.office.com/§', () => `webhookb2/${random(8, HEX)}@a/IncomingWebhook/${random(32, HEX)}`],
  ['https://maker.ifttt.com/trigger/a/with/key/§', () => random(22)],
  ['https://a.blob.example/b?sp=r&sig=§&se=1', () => `${random(20)}%2B${random(22)}%3D`],
  ['https://§@o1.ingest.example/2', () => random(32, HEX)],
])('an address or a token in parts: %s', (text, make) => expectHidden(text, make()));

test.each([
  ['postgres://app:§@db.example/app', 'sunshine'],
  ['redis://:§@db', 'a1b'],
  ['<amqps://ann%40a.example:§@b.example:5671>, c@d.example', 'p%2Fq@r#s'],
  ['?to=mysql%3A%2F%2Fapp%3A§%40db%2Fapp', 'sunshine'],
  ['"https:\\/\\/app:§@db\\/app"', 'sunshine'],
  ['https&#58;&#47;&#47;app&#58;§&#64;db', 'sunshine'],
])("a URL's password: %s", expectHidden);

test.each([
  ['WIFI:T:WPA;S:x;P:§;;', 'secret'],
  ['qrencode "WIFI:S:Café 2;T:SAE;P:§;H:true;;" -o a.png', 'correct horse battery'],
  ['wifi:P:§;S:a\\;b;;', 'a\\;b\\:c%3Bd\\\\'],
  ['WIFI:T:WPA2-EAP;S:x;E:PEAP;PH2:MSCHAPV2;I:ann;P:§;;', 'sunshine'],
  ['`WIFI:S:x;P:§` is on the fridge', 'sunshine'],
  ['![](https://qr.example/?data=WIFI%3AT%3AWPA%3BS%3Ax%3BP%3A§%3B%3B&size=9)', 'sun%5C%3Bshine'],
])('the password of a Wi-Fi code: %s', expectHidden);

test.each([
  ['user:§@tcp(host)/db', 'sunshine'],
  ['sql.Open("mysql", "app:§@tcp(127.0.0.1:3306)/shop?parseTime=true")', 'p@ss:w/rd#1'],
  ['DSN=app:§@unix(/var/run/mysqld.sock)/shop', 'sunshine'],
  ['dsn:=app:§@tcp6([::1])/shop', 'sunshine'],
  ['migrate -database mysql://app:§@tcp(db)/shop', 'sun/shine'],
  ['连接：app:§@cloudsql(a:b:c)/shop', 'sunshine'],
  ['?dsn=app%3A§%40tcp%28db%3A3306%29%2Fshop', 'sunshine'],
  ['root:§@/db', 'hunter2'],
  ['root:§@(db:3306)/shop', 'hunter2'],
])('the password of a data source name: %s', expectHidden);

describe('a quoted key with any marks', () => {
  const WORDPRESS = `${BASE62}!@#$%^&*()-_ []{}<>~\`+=,.;:/?|`;
  const DJANGO = `${BASE36}!@#$%^&*(-_=+)`;

  test.each([
    "define('NONCE_SALT', '§');",
    "define( 'LOGGED_IN_KEY',    '§' );",
    "SECURE_AUTH_SALT='§'",
    'auth_key: "§"',
    "$settings['hash_salt'] = '§';",
    "'secret' => '§',",
    'define(&#39;AUTH_SALT&#39;, &#39;§&#39;);',
  ])('%s', (text) => {
    for (let i = 0; i < 200; i++) expectHidden(text, random(64, WORDPRESS));
  });

  test("is hardly ever missed in Django's alphabet", () => {
    const lines = Array.from({ length: 1000 }, () => `SECRET_KEY = 'django-insecure-${random(50, DJANGO)}'`);
    expect(lines.filter((line) => redactText(line) !== `SECRET_KEY = '${MARK}'`).length).toBeLessThan(2);
  });

  test.each(['%7f', '%27', '://'])('that holds %s', (marks) => {
    expectHidden("AUTH_SALT='§'", `${random(30, WORDPRESS)} ${marks}${random(30, WORDPRESS)}`);
  });

  test('a salt of letters and digits', () => expectHidden('NONCE_SALT=§', random(40, HEX)));
});

describe('the password of a login pair', () => {
  test.each([
    'login: ann / §',
    '- **Login:** `ann` / `§` (staging)',
    '| Router login | józef / § |',
    'Login for the NAS: WORK\\ann / §.',
    'Login details: ann:§',
    'Credentials: ann / §',
    'creds ann / §',
    'Login: **Ann Lima** / **§**',
    'Login (ann / §)',
    'login with ann / §',
    'Login:\u00a0ann\u00a0/\u00a0§',
    'user: ann / §',
    'Account: ann / §',
    '## Login\n\nann / §',
  ])('that no name resembles: %j', (text) => {
    for (const secret of ['Xk3$9vLq2', 'Summer2024!', 'P@ssw0rd', 'Xk3b9vLq2']) expectHidden(text, secret);
  });

  test('with no spaces, if it has a sign', () => expectHidden('login: ann/§', 'Xk3$9vLq2'));

  test.each([
    'user/pass: ann / §',
    'Username / Password: ann / §',
    'Login and password: ann / §',
    '账号密码：张三/§',
    'Login: ann@a.example / §',
    'Default login is admin/§.',
    'login: ann/§',
    'Login: ann:§',
    'Login: Ann Lima / §',
    'user: ann / §',
  ])('that the label or the user gives away: %j', (text) => expectHidden(text, 'hunter2'));

  test.each([
    'login: ann / §',
    'Log in: ann / §',
    '- **Log-in:** Ann / `§`',
    'LOG ON: ann / §',
    'Sign in: ann / §',
    'Sign-in for the NAS: ann / §',
    'signin = ann / §',
    '| Router login | ann / § |',
    'Credentials: ann / §',
    'Log in with ann / §.',
    'Sign in as ann / § and wait.',
    'Google login: ann / §',
    'Login: Ann Lima / §',
  ])('that is as plain as people choose them: %j', (text) => {
    for (const secret of ['hunter2', 'Summer2024', 'HUNTER2', 'blue_sky7', 'test123', '483920', 'Office2024'])
      expectHidden(text, secret);
  });

  test("behind a customer's number", () => expectHidden('Login: 4839201 / §', 'Summer2024'));
});

describe('a random value behind a label', () => {
  test.each([
    'aws_secret_access_key = §',
    'export API_KEY=§ # staging',
    "STRIPE_KEY='§'",
    'SECRET_KEY_BASE: §',
    '{"client_secret":"§","a":1}',
    '"{\\"accessToken\\": \\"§\\"}"',
    'apikey: §',
    'key: §',
    '?api%5Fkey%3D§%26b%3D1',
    '&quot;token&quot;: &quot;§&quot;',
    '<password>§</password>',
    '<td>API key</td><td>§</td>',
    'AccountName=a;AccountKey=§;EndpointSuffix=b',
    '- [ ] renew [token:: §] and (secret:: §)',
    '**API key:** §',
    '**API key**: `§`',
    '__Token__ – §',
    '| Client secret | § | prod |',
    'The API key is §.',
    'my token for the build server is "§", I think',
    'Access key (staging): §',
    'use the token § for now',
    'run --token § --force',
    '## API key\n\n```sh\n§\n```',
    'secret: >-\n  §\nb: 1',
    '密钥：§，好',
    'Senha do banco: §',
    'X-API-Key: §',
    'tokens:\n  - §\n  - "§"\n  - none',
    '<add key="ApiKey" value="§" />',
    '- name: DB_PASSWORD\n  value: §',
    'user: ann, pw: §',
    '| Name | Token (staging) |\n|-|-|\n| a | § |',
    "define( 'AUTH_KEY',   '§' );",
    'headers.set("X-Api-Key", "§")',
    'const apiKey: string = "§";',
    'API key: “§”',
    'Passwort: „§“',
    'Mot de passe\u202f: «\u00a0§\u00a0»',
    'API key OpenWeather: §',
    'Password old router: §',
    'Token GitHub - §',
    'Token [staging]: §',
    'Token: <mark>§</mark>',
    'Token: <span style="color:red">§</span>',
    'Token:\n~~~sh\n§\n~~~',
    'Wachtwoord: §',
    'Cookie: theme=dark; _app_sess=§; a=§',
    'set-cookie: sid=§; Path=/; HttpOnly',
    'document.cookie = "id=§"',
    '/cart?PHPSESSID=§&b=1',
    'curl -u §: https://a.example',
    'Authorization: §',
    'Authorization: Basic §',
    '-H "authorization: SSWS §" -X GET',
    'Authorization: Token token=§',
    'Authorization: Digest username="ann", response="§"',
    '| Service | API key | Note |\n|---|---|---|\n| [[a\\|b]] | `§` | c |\n| d | ask Ann | e |\n| f | § |',
    'User name,Access key ID,Secret access key\n"Lima, Ann",,§\n',
    'site\tpassword\tnote\na\t§\tb',
  ])('%j', (text) => {
    for (const secret of [random(32), random(40, HEX), `${random(20)}/+${random(20)}==`]) expectHidden(text, secret);
  });

  test.each([HEX, BASE36, BASE62, `${BASE62}-_`, `${BASE62}+/`])(
    'is hardly ever missed in the alphabet %s',
    (alphabet) => {
      const missed = (label, length) =>
        Array.from({ length: 1000 }, () => label + random(length, alphabet)).filter(
          (text) => redactText(text) === text,
        );
      expect(missed('token: ', 32).length).toBeLessThan(2);
      expect(missed('token: ', 20).length).toBeLessThan(22);
      expect(missed('key: ', 32).length).toBeLessThan(25);
      expect(missed('password: ', 12).length).toBeLessThan(35);
    },
  );

  test('is hidden whole, however long', () => expectHidden('token: § a', random(5000)));
});

test.each([
  'hunter2',
  'Summer2024!',
  'Tr0ub4dor&3',
  'x(7Fj!q#Lm',
  'P@ssword',
  '48291057',
  '$ecr3t9x',
  '1234-Abcd!',
  'Grüße2024',
])('the password %s', (secret) => {
  for (const text of ['password: §', 'PGPASSWORD="§"', 'DB_PASS=§', 'The wifi password is §.', '**Passwort:** §']) {
    expectHidden(text, secret);
  }
  for (const text of ['Пароль: §', 'Mot de passe : §', 'url,password\na,§']) expectHidden(text, secret);
});

test.each([
  'curl -s -u ann:§ https://a.example',
  'curl -X POST \\\n  --user "ann@a.example:§" \\\n  https://a.example',
  'Run `mysql -u root -p§ shop`.',
  "mysqldump -uroot -p'§' shop",
  'sshpass -p § ssh -p 2222022 a',
  'redis-cli -h db -a §',
  'docker login -u ann -p § a.example',
  "CREATE USER a IDENTIFIED BY '§';",
])('a password in a command: %j', (text) => {
  for (const secret of ['hunter2', 'Summer2024!', random(24)]) expectHidden(text, secret);
});

test.each([
  'curl -u user:password a\ncurl -u ann:$PASS1 a\ncurl -u ann2024 a\ncurl a\ndocker run -u 1000:100000 b',
  'mysql -u root -p shop2024\nmysql -P3306000 -h db1\ndocker run mysql -p3306:3306\ncurl a | sort -u a:b12345',
  'The fault was identified by Johnson1985.\nCookie: flour=250g; chocolate-chip-2024\nmkdir login -p build2024',
  'fields = ["password", "address2"]\nPassword hotline: 07700900123\nPassword policy: NIST800-63B',
  `API key ID: ${random(24)}\nToken contract: 0x${random(40, HEX)}\nPasswort: geändert`,
  'Password: 1Password\nPassword: KeePass2\nPrior authorization: PA2026X88123\nCredentials: MD,PhD,FRCP,MBBS',
  `commit ${random(40, HEX)}, sha256: ${random(64, HEX)}, the key ${random(40, HEX)}`,
  `https://docs.example/d/${random(44)}/edit and [a token](https://docs.example/${random(32, HEX)})`,
  'password: ask Ann for it\npassword: required\nPassword: 12-character minimum\npassword: argon2id\npassword: ********',
  // biome-ignore lint/suspicious/noTemplateCurlyInString: a shell's variable
  'API_KEY=YOUR_API_KEY_HERE token: <your-token-123> password: ${DB_PASSWORD_1} secret: {{secrets.key2}} pwd=$pass1',
  `token: ${'x'.repeat(32)} ghp_${'x'.repeat(36)} sk_live_your_key_here`,
  'token: 2026-03-04\ntoken: 2026-03-04T10:00:00Z\npassword: 2026-03-04\npassword_changed: 20260304',
  'key: smith2020consciousness\nkey: vaswaniAttentionAllYou2017\nkey: ABCD2345\nkey: PROJ-1234\nKey: F#m7b5',
  `key: 550e8400-e29b-41d4-a716-446655440000\ncitekey: ${random(24)}\nmonkey: ${random(24)}`,
  `public key: ${random(44)}\nPublicKeyToken=${random(16, HEX)}\ntoken_id: ${random(24)}\nkey fingerprint: ${random(40, HEX)}`,
  'hf_hub_download(repo) npm_config_cache re_compile_pattern_with_flags sk-learn-for-the-working-scientist',
  'password = getPassword2(); token = tokens[i + 1]; secret = sha256(x1y2z3); password = self.user1.password',
  'key: System.Security.Cryptography.X509Certificates.X509Certificate2\ntoken = base64UrlEncodedAccessTokenV2',
  'password: /run/secrets/db1\nkey: ~/.ssh/id_ed25519_work2026\npassword: op://vault1/db/password\npassword: [[Bank 2026]]',
  'Boarding pass: LH1234\npass: 123456\nSecret Santa: Ann1985\nsecretary: Johnson1985x2y3\nauthor: JRRTolkien1892x',
  '| password | VARCHAR2 |\ntoken: 128k-context\nmax_tokens: 4096000\nPassword reset: INC0012345',
  'Authorization: pending approval\nAuthorization: Manager Johnson1985',
  `API Key ${random(32, HEX)}.md\nAPI Key ${random(32, HEX)}/Page.md\nwebhooks/${random(32, HEX)}/a\nre_${random(24)}.png`,
  'https://a.example:8080/@ann ssh://git@a.example:22/b mysql://user:password@host https://a.example/hooks/use-state',
  '| Key | Action |\n|---|---|\n| Ctrl+Shift+F12 | a |\n\n| Password | Note |\n|---|---|\n| ask Ann | Room101b |',
  'WiFi: T: 5 GHz; P: upstairs;\nWIFI:P:upstairs;;\nWIFI:T:nopass;S:Guests;P:;;\nWIFI:S:<ssid>;P:<password>;;',
  'user:password@tcp(host)/db "%s:%s@tcp(%s)/%s" app@tcp(db:3306)/a mysql://app@tcp(db)/a a:$DB_PASS@tcp(db)/a',
  'alias:source@/lib\nsda:subvol1@/home/ann\n-Name:value1@(1,2)',
  "define('AUTH_SALT', 'put your unique phrase here');\nSalt: 1 tsp (5g)\nSalt: Maldon2024\nbasalt: Quarry12b",
  'key: "^(?=.*[a-z])(?=.*[A-Z])(?=.*[0-9])(?=.*[!@#$%^&*]).{8,}$"',
  'token: "Ask Ann (or Bob) for it, by #help & quickly!"',
  `key: "https://a.example/${random(24)}?a=(1)&b#c"`,
  'Login: Google / Office365\nLogin: SSO / OAuth2\nlogin: ann / 2026-03-04\nLogin: 09:00 / 17:00\nlogin: ann / INC0012345',
  'login: ann / ann1@a.example\nlogin: ann@a.example / 07700900123\nAccount: Barclays / GB29NWBK60161331926819',
  'login: docker/login-action@v3\nlogin: src/aB3dE5fG7\nLogin: GET /aB3dE5$fG7\nlogin: admin/v2/users1\nuser: ann / a1b2c3d',
  'User: ann@a.example / Windows11\nBoarding pass: Ann / LH1234\nlogin: ann / $PASSWORD1\nlogin admin / Chapter12',
  'Login: admin panel / Chapter12',
  'Sign in with Google / Office365\nLog in: password / oauth2\nlogin: ann / JIRA-1234',
  'Sign in: Monday / Tuesday\nblog in: spring / summer24\nDesign in: Figma / Sketch98\nlogin: feature/new-form2',
  'Log in and open Settings / Profile2\nAccount: Barclays / Savings2024\nLogin: 120000 / 250000\nlogin: ann / 07700900123',
  'Keep the secret.\nToken\nA1b2C3d4E5f6G7h8I9j0K1 is the name of the build.',
])('ordinary text is spared: %j', (text) => expect(redactText(text)).toBe(text));

test.each(['http://a.b/c', `https://a.example/${'docs/'.repeat(30)}Login_(web)`])(
  'a label may be the text of a link to %s',
  (address) => {
    expectHidden(`heron [password](${address}): §`, 'Wm38sn-55Ty');
    const prose = `See the [password](${address}) manager.`;
    expect(redactText(prose)).toBe(prose);
  },
);
