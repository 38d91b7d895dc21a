// Words that only their key shows to be secrets. `§` stands for the word.

import { expect, test } from 'vitest';
import { redactText } from '../../src/core/scratch.js';

function expectHidden(text: string, secret: string) {
  const redacted = text.replaceAll('§', '[REDACTED]');
  expect(redactText(text.replaceAll('§', secret))).toBe(redacted);
  expect(redactText(redacted)).toBe(redacted);
}

test.each([
  '---\nwifi_password: §\nroom: attic\n---',
  'password:: §',
  'password::§',
  'Password: §',
  'Password:\t§',
  'The wifi password: §.',
  '- **Password:** §',
  '> **Passphrase**: `§`',
  'Guests [password:: §] and (pwd:: §) here',
  'adminPassword: "§"',
  '{"user":"ann","password":"§"}',
  'site: {password: §, user: ann}',
  'user: ann, pw: §',
  'password: § # at home',
  'Password: § (since May)',
  'password:\n  - §\nroom: attic',
  'password2: §',
  'password_wifi: §',
  'wifi_pass: §',
  'Bitwarden password: §',
  'default password: §',
  'vault_password: "§"',
  'psk="§"',
  'db_pwd: §',
  'Site name\t\tPassword\nbank\t\t§',
  'Wifi password,\n§,\n',
  'Password for the router: §',
  'Password (guests): §',
  'Senha do banco: §',
  'Contraseña: §',
  'Mot de passe : §',
  'Пароль: §',
  'ПАРОЛЬ: §',
  'CONTRASEÑA: §',
  'HASŁO: §',
  'LÖSENORD: §',
  'password: §, \nroom: attic',
  'Home\n- password: §,',
  '1. password: §',
  '- [ ] Netflix password: §',
  '# password: §',
  '# DB_PASSWORD=§',
  '## Home\nPassword: §',
  '密码：§，好',
  '<!-- password: § -->',
  'export DB_PASSWORD=§',
  "password = '§'",
  '| Site | Password |\n|---|---|\n| bank | § |\n| shop | `§` |\n| club | none |',
  'site,password,note\nbank,§,old\n',
  'Our logins\n\nsite,password,note\nbank,§,old\n \nshop,§,"two\nlines"\nclub,§,\n\nWell,later\n',
  'site, password, note\nbank, §, old\n',
  'site,password,size\nshop,§,5"\nclub,§,7"\nbank,§,9"',
])('a password of plain words: %j', (text) => {
  for (const secret of ['sunshine', 'Sunshine!', 'MyDogName', 'correct-horse-battery', 'root', '4711', 'солнышко'])
    expectHidden(text, secret);
  if (text.includes('=§')) return;
  for (const secret of ['correct horse battery staple', 'Maple\u00a0Otter 42', 'Otter7! ox key', 'синий кот спит'])
    expectHidden(text, secret);
});

test.each(['Password: §', 'password: "§"', '| Site | Password |\n|-|-|\n| bank | § |'])(
  'a password with an emoji, an apostrophe, a leading number or words of another script: %j',
  (text) => {
    for (const secret of [
      'sun☀️shine',
      "mango's",
      '4711-blue',
      'maple otter lantern 👨‍🔬 ✅',
      'maple 谨猾 otter lantern 맡낵',
    ])
      expectHidden(text, secret);
  },
);

test('a password before the date of a task', () => expectHidden('- [ ] Netflix password: § 📅 2026-03-04', 'sunshine'));

test.each(['4711.00', '4711/0815', '4711,0815', '4711, 0815', '4,711'])('PINs with marks among them: %j', (secret) =>
  expectHidden('PIN: §', secret),
);

test.each([
  'correct horse battery',
  'maple call otter lantern river stone',
  'abandon ability able you zoo wolf tiger use maple river stone otter',
])('a passphrase with a word that sentences have too: %j', (secret) => expectHidden('Passphrase: §', secret));

test.each([
  'PIN: §',
  'Visa pin: §',
  'Pin Visa: §',
  'My Garage pin is §',
  'EC-Pin: §',
  'admin_pin=§',
  'PIN: § 2026-03-04',
  'PIN: § 2024/25',
  '|PIN|§|2024|',
  'PIN:\n- §\n- §\n- 2026 was the year',
  '| Site | Login pin |\n|-|-|\n| bank | § |',
  '---\npin: "§"\n---',
  '- **SIM PIN:** §',
  'doorPin:: §',
  'CARD_PIN=§',
  'PIN Visa: §',
  'pin_code: §',
  'PIN for the blue card: §',
  'My pin is §.',
  'my pin is §!',
  'My PIN number is §',
  'pin code for the door: §',
  'pincode: §',
  'PIN_VISA=§',
  'PIN码：§',
  'PIN: ==§==',
  'pin:\n  - §\nroom: attic',
  '| Card | PIN code |\n|-|-|\n| blue | § (old) |',
  '| Card | PIN (ATM) |\n|-|-|\n| blue | § |',
  '| PIN | § |',
  '| Card | PIN |\n|-|-|\n| blue | § |\n| red | none |',
  'card,pin\nblue,§\n',
])('a PIN: %j', (text) => {
  for (const secret of ['1984', '000815', '12345678', '4711.0', '12 34 56', '1234 5678']) expectHidden(text, secret);
});

test.each(['secret: §', 'secret=§'])('a word like a password behind a bare label: %j', (text) => {
  for (const secret of ['hunter2', 's3cr3t', '2hunter', '123456']) expectHidden(text, secret);
});

test.each([
  'Forgot the pin, so here is the export:',
  'Forgot the password, so here is the export:',
  'card,key\nblue,b\n',
  'Bank,PIN',
  'a,b,key\nc,d,e\n\n'.repeat(20),
])('a column of passwords below a line that may be a header too: %j', (above) => {
  for (const secret of ['Xk9river44', 'sunshine']) {
    expectHidden(`${above}\nsite,user,password\nbank,ann,§\nshop,ann,§`, secret);
    expectHidden(`${above}\npassword,site\n§,bank\n§,shop`, secret);
  }
});

test.each([
  'webhook_secret: §',
  'Client secret: §',
  'see [api_token:: §]',
  '{"accessToken": "§"}',
  'api-key: §',
  '[db]\npassword = §\n',
])('a word behind another sure key: %j', (text) => {
  for (const secret of ['sunshine', 'hunter2']) expectHidden(text, secret);
});

test.each([
  'password: true\npassword: None\nPassword: TODO\nPassword: unchanged\nPassword: Bitwarden\npassword: bcrypt',
  'password: string\npassword: SecureString\npassword: password\npassword: newPassword\npassword: DB_PASSWORD',
  'password: changeme\npassword: xxxx\npassword: <yours>\npassword: $given\npassword: n/a\npassword: no',
  'Password: same as before\nPassword: "second drawer"\nPassword: Anna\'s birthday\nPassword: consult…',
  '密码：用户的登录密码\npassword: 2026-03-04\npassword: vault.kdbx\npassword: [[Bank]]',
  'Password:\nUsername\nPassword:\n  - Length\n  - Variety',
  'password_hint: kitten\nPassword manager: Enpass\nReset password: Settings\nhas_password: maybe\npasswords: several',
  'Boarding pass: printed\nfirst_pass: rough\nbypass: bridge\nkey: sunshine\nauth: kerberos\ncredential: Diploma',
  'The secret: patience\ntitle: "Secret: Garden"\n[[Client secret: Rotation]]\ntoken: USDC\nmax_token: 409600',
  'page_token: second\nsecrets: several\nsea salt: coarse\napp salt: coarse',
  'self.password = hashed\nlogin(password=given)\npassword = read_it\n  password: hashed,\npassword = hashed;',
  'token = element\nprogressToken: messageId\npassword = given || other\nf(password: BinaryLike, a: b)',
  'if password == given\nuse auth::password::verify\nimage: a/password:latest',
  'Call it:\nconnect(user,password,host)\nretry(user,second,host)',
  'Enter a name, password, and more\nthen wait, relax, and go',
  '### Password: Basics\n## Forgot your password: Troubleshooting\n# Password: Basics',
  '- [ ] Netflix password: change\nAccess token: revoked\nAPI key: needed',
  'token: Identifier\n{"token": "keyword"}\ntoken = "SELECT"\n  secret: my-tls\nSecret: Rhonda',
  'password: TextEditingController\n  password: given,\n\tpassword: given,',
  '| Task | Reset password |\n|-|-|\n| a | Admins |\n\n| User | Has password |\n|-|-|\n| a | Maybe |',
  'Password: ask the janitor\nPassword: lost last week\npassword: "Enter your password"\nSenha: pergunte ao João',
  'password: database admin password\npassword: minimum 12 characters\nPasswort: siehe gelber Ordner',
  'Password: blue folder, second drawer\nPassword: people often pick poor ones, sadly\nAPI key: billing team owns',
  'pwd: print working directory\nPSK: phase shift keying\n"invalid_password": "Login has failed"',
  'Password: use SSH keys\nPassword: reset each month\nPassword: 1Password family account',
  'Password: written on yellow sticky note\nPassword: it is in the blue folder behind the door',
  "Password: changed ✅\nPassword: 12-character\npassword: 2048-bit\nPassword: don't know yet\n密码：使用 Spring 加密 保存",
  'PIN: 2024/25\nPIN: 1200.50\nPIN: 03/04/2026\npin: 10, 11',
  `Password: ${'word '.repeat(25)}`,
  'secret: db-tls-2\nsecret: tls_cert2\ntoken: ERC721\nSecret: 2024',
  'pin: 13\npin: 2026-03-04\npin: 1.2345\npin: 123456789\nPin the agenda: 2024\nPin 4711',
  'Max current per pin: 1000\n| Rolling pin | 1500 |\nPin-Priority: 1001\nPINS_TO_1000: x\nPIN_COUNT=1024',
  'SPIN: 4711\nping: 4711\nmapping: 4711\nReset PIN: 4711\nPIN:\n4711 people came',
  '| Pin | Use |\n|-|-|\n| GPIO12 | a |\n| 40 | Ground |',
  'class A {\n  private String password;\n  private Date birthday;\n}',
  'a | password | b\nc | sunshine | d',
  '| Password hint | Site |\n|-|-|\n| kitten | a |\n\n| Token | Use |\n|-|-|\n| Comment | a |',
])('other words are spared: %j', (text) => expect(redactText(text)).toBe(text));
