// The examples of every rule in this directory, by table and rule id. Only rule_examples.test.ts reads them: they are
// not in the tables because hooks load those on every prompt, and the examples would add about 1 ms.
//
// "{keyword}" stands for each of the rule's keywords in turn. Other placeholders, such as "{a36}", are drawn at run time
// by createSyntheticSecrets(), so that no file holds a secret. In a redaction rule's example, ⟦…⟧ marks what it removes.

export interface RuleExamples {
  matching: string[];
  nonMatching: string[];
}

export const SECRET_EXAMPLES: Record<string, RuleExamples> = {
  "vendor-token": {
    matching: [
      "pat_mcp_{a20}",
      "pat_live_{a20}",
      "ghp_{a36}",
      "github_pat_{a40}",
      "glpat-{u20}",
      "sk_live_{a24}",
      "rk_test_{a24}",
      "sk-proj-{a40}",
      "sk-ant-{a40}",
      "xoxb-{d11}-{a24}",
      "AKIA{U16}",
      "ASIA{U16}",
    ],
    nonMatching: ["Tokens start with ghp_ or sk_live_.", "risk-test-environment"],
  },
  "random-string": {
    matching: ["It takes aB1c2DE{a30}."],
    nonMatching: ["Call getUserById2FA.", "AbstractHTTPRequestFactory"],
  },
  "strong-password": { matching: ["Log in with {W}4u&3"], nonMatching: ["Ask the R&D team.", "Use react@19."] },
  "hex-key": {
    matching: ["Sign with {h32}.", "Sign with {h48}.", "Sign with {h64}."],
    nonMatching: ["Fixed in {h40}.", "Pin sha256:{h64}."],
  },
  "json-web-token": { matching: ["eyJ{u20}.eyJ{u30}.{u43}"], nonMatching: ["They all start with eyJ."] },
  "private-key": {
    matching: ["-----BEGIN PRI{d0}VATE KEY-----", "-----BEGIN OPENSSH PRI{d0}VATE KEY-----"],
    nonMatching: ["-----BEGIN PUBLIC KEY-----"],
  },
  "user-and-password": {
    matching: ["postgres://app:{w}@db/shop", "curl -u admin:{w} localhost"],
    nonMatching: [
      "postgres://app:$DB_PASSWORD@db/shop",
      "curl -u admin:<password> localhost",
      "http://localhost:8080/@me",
    ],
  },
  "http-header": {
    matching: ["Bearer 7{a20}", "Basic {b14}==", "Cookie: session=7{a20}"],
    nonMatching: ["Bearer authentication", "Basic configuration"],
  },
  "webhook-url": {
    matching: [
      "hooks.slack.com/services/T{U8}/B{U8}/{a24}",
      "hooks.zapier.com/hooks/catch/{d7}/{l7}",
      "discord.com/api/webhooks/{d18}/{a60}",
    ],
    nonMatching: ["Allow hooks.slack.com/services in the firewall."],
  },
  "card-number": { matching: ["{card4}", "{card-}"], nonMatching: ["Ports 8080 8081 8082 8083"] },
  "password-assignment": {
    matching: ["{keyword}: {w}", "The password for the shop is {w}.", "| password | {w} |", "密碼是{w}{d2}"],
    nonMatching: ["The password is kept in the vault.", "password: <yours>", "password=$DB_PASSWORD"],
  },
  "short-password-assignment": {
    matching: ["{keyword}: {w}", "The PIN is {d4}."],
    nonMatching: ["The tests pass on main.", "bypass: cache"],
  },
  "api-key-assignment": {
    matching: ["{keyword}: {w}{d3}", "API_KEY={w}"],
    nonMatching: ["Set API_KEY=$STRIPE_KEY.", "API key: finance"],
  },
  "secret-assignment": {
    matching: ["{keyword}: {w}{d3}"],
    nonMatching: ["The refresh token is rotated.", "Tokens expire after 3600 seconds."],
  },
  "variable-assignment": { matching: ["MAPS_KEY={w}", "DB_PASS={w}"], nonMatching: ["sort_key: title"] },
  "camel-case-assignment": { matching: ["csrfToken = {w}{d3}"], nonMatching: ["csrfToken = readToken()"] },
};

export const ALLOWLIST_EXAMPLES: Record<string, RuleExamples> = {
  word: { matching: ["billing", "Straße", "SLAs", "don't", "биллинг"], nonMatching: ["tulip42", "mlpwrtvzqkx"] },
  number: { matching: ["8080", "250,000", "$19.99", "512MB", "30s"], nonMatching: ["482913", "612,345"] },
  date: { matching: ["2027-01-02", "2.1.2027", "14:30"], nonMatching: ["1979-06-03", "3/6/1979"] },
  version: { matching: ["v2.3.1", "^18.x", "1.0.0-rc.1"], nonMatching: ["192.0.2.14", "612.345.678"] },
  ticket: { matching: ["PROJ-123", "CVE-2024-3094", "#482", "INC0012345"], nonMatching: ["PROJ-1234567"] },
  "error-code": { matching: ["TS2345", "E0382", "0x80070005"], nonMatching: ["ACME2024"] },
  commit: { matching: ["9fceb02"], nonMatching: ["face123", "9fceb02d"] },
  "machine-size": { matching: ["t3.micro", "m6i.2xlarge"], nonMatching: ["t3.example"] },
  idiom: { matching: ["C++", "C#", ".NET", "R&D", "N+1"], nonMatching: ["Tom&Jerry"] },
  flag: { matching: ["-v", "--dry-run"], nonMatching: ["-ptulip", "--token=tulip"] },
  standard: { matching: ["sha256", "log4j2", "Ed25519", "x86_64"], nonMatching: ["tulip256"] },
  code: {
    matching: ["getUserById", "ResetMailer", "MAX_RETRIES", "retry()", "invoice.finalize()"],
    nonMatching: ["mossyLantern"],
  },
  file: {
    matching: ["refund.ts", "src/billing/refund.ts:42", ".gitignore", ".env"],
    nonMatching: ["/home/kim/plan.md", "example.com"],
  },
  name: {
    matching: [
      "billing-core",
      "max_tokens",
      "k8s",
      "OrderService.calculateTotal",
      "Date.now",
      "stripe.refunds.create",
      "Access-Control-Allow-Origin",
    ],
    nonMatching: [
      "Mango-Trombone-Kite",
      "Tulip_7",
      "corpVpn.example.cloud",
      "kim.baker",
      "billing.example.com",
      "db.staging.internal",
    ],
  },
  path: {
    matching: ["src/billing", "/api/orders/:id", "@types/node", "/oauth/token"],
    nonMatching: ["/Users/kim/shop", "/home/mark/shop", "/srv/kim/shop", "example.com/plan"],
  },
  release: { matching: ["react@19.1", "django==5.2"], nonMatching: ["kim@192.0.2.14"] },
};

export const LINE_EXAMPLES: Record<string, RuleExamples> = {
  "indented-line": {
    matching: ["    return total", "\tbreak"],
    nonMatching: [
      "  - rename the column",
      "  and then backfill the old rows",
      "  We want to move the rows to Postgres 18. How?",
    ],
  },
  "prefixed-line": {
    matching: ["> quoted reply", "$ npm test", "// a comment", "| a | b |", "@@ -1 +1 @@", "kim@box:~$ ls"],
    nonMatching: ["$20 is the fee"],
  },
  "email-header": {
    matching: ["From: Kim <kim@example.com>", "Subject: Merger"],
    nonMatching: ["From: now on use tabs"],
  },
  "log-line": {
    matching: ["ERROR connection refused", "[info] started", "npm ERR! missing script", "level=error msg=failed"],
    nonMatching: ["[urgent] refund policy", "Error pages are blank"],
  },
  "error-line": {
    matching: [
      "Traceback (most recent call last):",
      "at run (index.js:1:1)",
      "fatal: not a repository",
      "NoSuchKey: it does not exist",
    ],
    nonMatching: ["at some point it broke", "OrderService: add retries"],
  },
  "http-request-line": { matching: ["GET /orders HTTP/1.1", "POST /orders 502"], nonMatching: ["GET /orders is slow"] },
  "code-line": {
    matching: ["const total = 1;", "import os", "def greet(name):", "PORT=8080"],
    nonMatching: ["import the customers"],
  },
  "sql-line": { matching: ["SELECT id FROM users", "ALTER TABLE users"], nonMatching: ["select the best library"] },
  "data-line": {
    matching: ["1,Ada,London,UK", "a\tb\tc", "runs-on: ubuntu-latest", "src/billing/refund.ts"],
    nonMatching: ["Note: keep the old endpoint", "merge the specs that start on lines 5,7,9,12"],
  },
  "shell-command-line": {
    matching: ["git push origin --force", "npm run build"],
    nonMatching: ["npm install fails behind the proxy"],
  },
};

export const REDACTION_EXAMPLES: Record<string, RuleExamples> = {
  password: {
    matching: [
      "{keyword} ⟦dragonfly⟧",
      "⟦dragonfly⟧ is my password",
      "⟦container⟧ is the root password",
      "the password is ⟦database⟧",
      "the password is now ⟦server room⟧",
      "the password is the word ⟦release⟧",
      "the password isn't ⟦cluster⟧ anymore",
      "the password is wrong again and it is ⟦gateway⟧",
      "I set a dumb password for the demo and got locked out. It's ⟦compiler⟧.",
      "hasło do bazy to ⟦compiler⟧",
      "the password is ⟦encore⟧",
      "when it asks for the password give it ⟦recursion⟧",
      "the passphrase is ⟦blue tractor⟧, ⟦red gate⟧, ⟦nine geese⟧",
      "the password is ⟦cipher⟧",
      "the password is ⟦routing⟧",
      "we share one password for the tool, ⟦compiler⟧, which is bad",
      "pw ⟦warehouse⟧ user picker",
      "temp password ⟦Open The Door⟧",
      "password for the metrics db ⟦pipeline⟧",
      "we rotated the password from the default to ⟦cluster⟧",
      "my passphrase is ⟦never going to give you up⟧",
      'the password he chose, "⟦on the table⟧", is weak',
      "password\n⟦monitor⟧",
      "the password reset gave me ⟦dragonfly⟧",
      "the password we picked, ⟦let-me-in⟧, or else ⟦ACME-2024⟧",
      "пароль на сервере, если что, ⟦ромашка⟧",
      "비밀번호는 ⟦구마⟧",
    ],
    nonMatching: [
      "What is our password policy?",
      "the password reset is slow in ResetMailer, see SEC-212",
      "the password is hashed with bcrypt",
      "the password is causing errors",
      "the password is invalid",
      "the password is rejected with 401",
      "hash the password with AES-256-GCM",
      "密码重置邮件发送失败",
    ],
  },
  "misspelt-password": {
    matching: ["pasword ⟦dragonfly⟧", "passowrd ⟦dragonfly⟧", "p@ss wurd ⟦dragonfly⟧"],
    nonMatching: ["the stops would fit Lisbon", "they pass without Lisbon"],
  },
  "password-abbreviation": {
    matching: ["WAREHOUSE_PW ⟦dragonfly⟧", "pass: ⟦database⟧", "wifi pass ⟦compiler⟧", "user bob pass ⟦builder⟧"],
    nonMatching: ["fan_pwm dragonfly", "tests pass in Lisbon"],
  },
  credential: {
    matching: ["{keyword} ⟦dragonfly⟧", "credentials again, admin and ⟦artifact⟧"],
    nonMatching: ["añade una clave primaria"],
  },
  "api-key": {
    matching: ["{keyword} for staging ⟦dragonfly⟧", "for the API key use ⟦sandbox⟧"],
    nonMatching: ["API key rotation in Lisbon", "keep the signing key in Vault"],
  },
  key: {
    matching: [
      "{keyword} ⟦dragonfly⟧",
      "⟦dragonfly⟧ is the key",
      "⟦Dragonfly⟧ (staging token)",
      "the secret is ⟦keyboard⟧",
      "key for the staging bucket ⟦Tangerine⟧",
    ],
    nonMatching: [
      "the primary key dragonfly",
      "pin dragonfly to 1.2",
      "the token budget is dragonfly",
      "rotate the key in Lisbon",
      "fix the auth module",
    ],
  },
  "key-variable": {
    matching: ["DB_PASS ⟦dragonfly⟧", "SESSION_SECRET is ⟦keyboard⟧"],
    nonMatching: ["DB_PASSES dragonfly", "who set MAPS_KEY in Lisbon"],
  },
  login: {
    matching: [
      "{keyword} ⟦dragonfly⟧",
      "sign in with ⟦console⟧",
      "it opens with ⟦compiler⟧",
      "on the login page enter ⟦dragonfly⟧",
    ],
    nonMatching: [
      "get in touch with Lisbon",
      "the login page in Lisbon",
      "log in to Grafana with Okta",
      "encrypt attachments at rest",
    ],
  },
  "login-phrase": {
    matching: ["connect as bob with ⟦dragonfly⟧", "when it asks say ⟦dragonfly⟧"],
    nonMatching: ["get on with the Lisbon import"],
  },
  "remote-access": { matching: ["{keyword} wants ⟦dragonfly⟧"], nonMatching: ["ssh to Lisbon hangs"] },
  "enter-with": { matching: ["{keyword} con ⟦mariposa⟧"], nonMatching: ["abre el informe"] },
  "user-then-value": {
    matching: ["admin / ⟦dragonfly⟧", "root : ⟦postgres⟧"],
    nonMatching: ["the admin dashboard", "orders / invoices"],
  },
  "flag-then-value": { matching: ["run it with -p ⟦dragonfly⟧"], nonMatching: ["run it with -v dragonfly"] },
  "lone-word": { matching: ["fix the camera\n⟦dragonfly⟧"], nonMatching: ["fix the camera\nrefund.ts"] },
  passphrase: {
    matching: [
      "restore ⟦legal winner thank year wave sausage worth useful legal winner thank yellow⟧",
      "the disk takes ⟦velvet pelican noodle orphan⟧",
    ],
    nonMatching: [
      "please move the old rows and then drop the spare table from that shard",
      "ajusta pedidos antiguos mañana",
    ],
  },
  "word-chain": { matching: ["try ⟦purple-otter-sky⟧"], nonMatching: ["restart carrier-gateway-worker"] },
  "named-number": {
    matching: ["{keyword} ⟦4471⟧", "alarm ⟦19 84⟧", "cvv is ⟦404⟧", "plate ⟦KT19⟧"],
    nonMatching: ["status code 5021", "card 12", "the account page now always gives 404"],
  },
  "digit-groups": { matching: ["call ⟦020 7946 0958⟧", "⟦4111⟧, ⟦1111⟧, ⟦1111⟧"], nonMatching: ["from 14 to 16"] },
  "long-number": { matching: ["call (⟦212⟧) 555-0147", "⟦7946 0958⟧"], nonMatching: ["on 2027-01-02"] },
  "character-groups": {
    matching: ["use ⟦3A 9F 11 C4 7E⟧", "use ⟦gxbb nidg ynoc ocsn⟧"],
    nonMatching: ["move some rows over"],
  },
  "spelt-characters": { matching: ["⟦t r o u t⟧", "⟦four four seven one two⟧"], nonMatching: ["a b test"] },
  "spelt-email": { matching: ["⟦kim⟧ at ⟦example⟧ dot com"], nonMatching: ["at some point billing moved"] },
  "home-path": { matching: ["open /Users/Kim ⟦Doe/plan.md⟧"], nonMatching: ["open src/users/list.ts"] },
  "unspaced-url-or-email": { matching: ["⟦小明⟧@例子.中国"], nonMatching: ["部署流程是什麼"] },
  street: {
    matching: [
      "{keyword} ⟦Amsel 7⟧",
      "to ⟦77 Market Street⟧, ⟦Fresno⟧",
      "⟦Rua das Flores⟧, ⟦123⟧",
      "on ⟦Baker Street⟧",
    ],
    nonMatching: ["add a street field to 3 forms"],
  },
  "street-suffix": {
    matching: [
      "⟦58 Quarry⟧ {keyword}",
      "⟦12 high st⟧",
      "⟦Church Lane⟧, ⟦Thornbury⟧",
      "⟦8 place Bellecour⟧, ⟦Lyon⟧",
      "⟦twelve Copperfield Lane⟧ in ⟦Ludlow⟧",
    ],
    nonMatching: ["a 3 way merge", "the 10 Kestrel row locks", "2 hard drive bays"],
  },
  "street-prefix": {
    matching: ["{keyword} ⟦Roma 12⟧", "⟦Amselweg 4⟧"],
    nonMatching: ["bump it via Renovate 2 times", "via Redis 7"],
  },
  postcode: {
    matching: ["⟦Bristol BS4 9ZZ⟧", "⟦Hexham NE47 6RD⟧", "⟦Ottawa K1A⟧ 0B1"],
    nonMatching: ["the s3 5gb limit"],
  },
  "postal-address": {
    matching: ["⟦27 Protea⟧, ⟦Durbanville⟧, ⟦7550⟧", "⟦Vinohradská 112⟧, ⟦130 Praha⟧"],
    nonMatching: ["error 5012 from Klarna, Mollie"],
  },
  "address-unit": {
    matching: ["{keyword} ⟦302⟧, ⟦Neelkamal Residency⟧"],
    nonMatching: ["run unit 2 of the Okapi course"],
  },
  "address-phrase": {
    matching: ["{keyword} ⟦Rosewood Cottage⟧, ⟦Thaxted⟧"],
    nonMatching: ["we moved to Kestrel last year"],
  },
  "unspaced-address": {
    matching: ["北京市朝阳区建国路⟦88⟧号", "東京都渋谷区神南⟦1⟧丁目", "강남구 테헤란로 ⟦152⟧"],
    nonMatching: ["部署流程是什麼", "기본으로 3개"],
  },
  "birth-date": {
    matching: [
      "{keyword} ⟦3 June 2014⟧",
      "born the ⟦fourth⟧ of ⟦July⟧",
      "DOB ⟦2011-04-09⟧",
      "doğum tarihi ⟦4 Mart 1985⟧",
    ],
    nonMatching: ["check the date of birth for users under 18"],
  },
  "past-date": {
    matching: ["a user with ⟦29 February 1996⟧"],
    nonMatching: ["the 2000 oldest rows", "due 3 June 2027"],
  },
  "unread-text": { matching: ["✂ ⟦dragonfly⟧"], nonMatching: ["dragonfly ✂"] },
};

export const ERROR_EXAMPLES: Record<string, RuleExamples> = {
  "system-error": { matching: ["read ECONNRESET", "killed by SIGKILL"], nonMatching: ["EMILY EDWARDS"] },
  "exception-class": {
    matching: ["at java.lang.NullPointerException", "Faraday::ClientError: refused"],
    nonMatching: ["Error: refused", "password=PelicanError", "token: PelicanError", "/home/kim/PelicanError/a"],
  },
  "failure-name": {
    matching: ["LockWaitTimeout", "ERR_MODULE_NOT_FOUND", "pod in CrashLoopBackOff", "JWKSNoMatchingKey: none"],
    nonMatching: ["REQUEST_TIMEOUT=30", "GlobexMergerFailed", "UserService", "handleFailure()"],
  },
  "labelled-name": {
    matching: ['{"error": "invalid_grant"}', "SoapFault: MS_MAX_CONCURRENT_REQ"],
    nonMatching: ["error: ines_varga", "user: billing_admin"],
  },
  "tool-code": {
    matching: ["error TS2589: too deep", "error[E0382]", "ORA-00942", "0x80070005"],
    nonMatching: ["order PO12345", "plate AB1234"],
  },
  "sql-state": { matching: ["  code: '40001'"], nonMatching: ["  code: '90210'", "zip code: '40001'"] },
  "status-code": {
    matching: ["HTTP/1.1 502 Bad Gateway", "exit code 137", "SQLSTATE 40P01"],
    nonMatching: ["zip code: 90210", "your code is 4471"],
  },
};

export const SUPPLIED_TEXT_EXAMPLES: Record<string, RuleExamples> = {
  "text-verb": {
    matching: [
      "{keyword}: Jonas leaves on Friday.",
      "Jonas leaves on Friday. Summarise for the board.",
      "translate to French Jonas leaves on Friday",
      "幫我翻譯這段 Jonas leaves",
    ],
    nonMatching: [
      "Summarise the changelog for March",
      "draft a reply to the audit request on contracts",
      "the label is hardcoded, translate it into labels.json",
    ],
  },
  "editing-verb": {
    matching: ["{keyword}: Jonas leaves on Friday.", "Review this\nJonas leaves on Friday."],
    nonMatching: [
      "Rewrite the billing worker\nKeep the retry policy",
      "review https://example.com/pull/12 for the cursor changes",
    ],
  },
};
