// Where the allowlist is not enough: near a credential keyword a word may be the secret, and addresses, birth dates and
// some numbers are written as several words. A rule finds a trigger, and its selector picks tokens from the window
// around it. Each rule has examples in rule_examples.ts.
import {
  API_KEY_KEYWORDS,
  CREDENTIAL_SUFFIX,
  findMatches,
  type Keywords,
  mergeKeywords,
  PASSWORD_KEYWORDS,
  SECRET_KEYWORDS,
  SHORT_PASSWORD_KEYWORDS,
  type Span,
  UNSPACED,
} from "./keywords.ts";
import { UNREAD_MARK } from "./lines.ts";
import {
  createStreetSelector,
  type Selector,
  selectAddress,
  selectAll,
  selectDateParts,
  selectFullDate,
  selectIntroducedAddress,
  selectKeyValue,
  selectLikelyValues,
  selectLoginValue,
  selectNumbers,
  selectPassphrase,
  selectPassword,
  selectPostalAddress,
  selectWordChain,
} from "./selectors.ts";
import type { Token } from "./tokenizer.ts";

export interface RedactionRule {
  id: string;
  /** Matched in the prompt in lower case and without accents. A regular expression must be global. */
  trigger: Keywords | RegExp;
  /** Phrases in which the trigger has another meaning. */
  exclusions?: Keywords;
  /** A sticky pattern that must match directly after the trigger. */
  followedBy?: RegExp;
  /** How many tokens before and after the trigger belong to the window. Without it, only the trigger's own do. */
  window?: { before: number; after: number };
  select: Selector;
}

const KEY_KEYWORDS: Keywords = {
  english: "key, keys, pat, licence is, license is, auth, salt, bearer, combination, combo, pepper",
  spanish: "llave",
  portuguese: "chave",
  french: "cle",
  italian: "chiave",
  german: "*schlussel*",
  dutch: "sleutel*",
  nordic: "nyckel*",
  polishAndCzech: "klucz, klic",
  turkish: "anahtar*",
  indonesian: "kunci*, sandi:",
  vietnamese: "khoa",
  russian: "ключ, ключа, ключу, ключи",
  arabic: "*مفتاح*",
  hebrew: "*מפתח*",
  japanese: "キー",
  korean: "키는, 키가, 키:",
};

const CREDENTIAL_KEYWORDS: Keywords = {
  english: `credent*, cred, creds, psk, otp, totp, puk, seed is, seed:, seed phrase*, seed word*, recovery phrase*,
    recovery word*, recovery answer*, backup phrase*, backup word*, secret phrase*, secret word*, secret answer*,
    safe word*, magic word*, code word*, code phrase*, phrase:, phrase is, security question*, security answer*,
    mnemonic*, maiden name, wallet restor*, wallet recover*, wallet seed, wallet with, pass key*, community string,
    community is, wallet word*, basic auth, masterauth, recovery code*, backup code*, first pet*, door code,
    access code, entry code, unlock code, safe code, alarm code, gate code, invite code, 2fa code, sms code,
    verification code, cvv is, secure string, unseal*`,
  spanish: "credenc*, clave, claves, nip, codigo de acceso, codigo de recupera*",
  french: "identifiants, code d'acces, code du coffre, code secret",
  italian: "credenz*",
  german: "zugangsdaten",
  dutch: "inloggegevens, ww:, ww van, ww is",
  vietnamese: "mk:, mk la, mk cua, mk wifi",
  chinese: "助记词, 助記詞, 验证码, 驗證碼",
};

const LOGIN_KEYWORDS: Keywords = {
  english: `log in, log into, log on, logged in, logged into, logged on, logging in, logging into, sign in, sign into,
    sign on, signed in, signing in, user name*, logins, key store, get in, get into, got in, gets in, gets into,
    gets me in*, logged out, let me in, lets me in, lets you in, access denied, connect as, connect with,
    connect using, connects with, signed with, sign with, get you in, gets you in, identified by, open with,
    opens with, opens w/, open it, opens it, unlock*, decrypt*, encrypt*, unzip*, protected, authenticate*, locked,
    i typed, just type, just enter, then type, then enter, and type, and enter, if it asks, if it prompts, if asked,
    if prompted`,
  spanish: "desbloque*",
  french: "deverrouill*",
  german: "einlogg*, anmeld*, melde dich, entsperr*",
  dutch: "inlogg*",
  nordic: "logga in, logg inn, kirjaud*",
  polishAndCzech: "zaloguj*, prihlas*",
  turkish: "giris yap*",
  indonesian: "masuk pakai, masuk dengan",
  vietnamese: "dang nhap",
  russianAndUkrainian: `*логин*, логін*, учетк*, войди*, войти, зайди*, зайти, увійд*, увійти, закрыт на, распакуй*,
    расшифр*`,
  hebrew: "*תתחבר*, *התחבר*",
  arabicAndPersian: "*ادخل*, *دخول*, وارد شو*",
  hindi: "लॉग इन",
  thai: "เข้าระบบ, ล็อกอิน",
  chinese: "登录, 登入, 登錄, 登陆, 解压, 解壓, 解锁, 解鎖, 解密, 账号, 帐号, 帳號, 账密, 帳密",
  japanese: "ログイン",
  korean: "로그인",
};

const NUMBER_KEYWORDS: Keywords = {
  english: `*code, codes, pin, card, cvv, cvc, account, acct, iban, phone, ext, door, lock, alarm, gate, safe, keypad,
    override, sim, authenticator, 2fa, mfa, plate, passport, ending`,
  romance: "codigo, codice",
  otherEuropean: "kod*",
  vietnamese: "ma",
  russian: "*код*, карта, карты, карту, карте",
  arabicAndHebrew: "*كود*, *קוד*",
  hindi: "कोड, पिन",
  chinese: "码, 碼, 卡",
  japanese: "コード, 番号",
  korean: "코드, 번호",
};

const STREET_KEYWORDS: Keywords = {
  english: `street, road, avenue, ave, boulevard, blvd, crescent, terrace, parkway, pkwy, highway, hwy, mews, po box,
    p.o. box`,
  spanish: "calle, avenida, avda, paseo, plaza, carrer, carrera, calzada, camino, c/",
  portuguese: "rua, travessa, praca, alameda, estrada",
  french: "rue, impasse, allee, quai, chemin",
  italian: "viale, piazza, piazzale, vicolo, corso",
  german: "*straße, *strasse, *str., *gasse, *allee, postfach",
  dutch: "*straat, *laan, *gracht, *plein, *kade, postbus",
  nordic: "*gatan, *gata, *vagen, *gade, *vej, *veien, *katu",
  polishAndCzech: "ul., ulica, ulicy, ulice, aleja, namesti",
  otherEuropean: "utca, strada, sokak, sokagi, sok., cad., caddesi, mahallesi, mah., οδος",
  russianAndUkrainian: "ул., улица, улице, улицу, проспект*, пр т, шоссе, бульвар*, переул*, вул., вулиця, вулиці",
  indonesian: "jl., jalan, lorong",
  vietnamese: "duong, pho",
  arabicAndHebrew: "*شارع, *רחוב",
  hindi: "marg, nagar, मार्ग, नगर",
  thai: "ถนน, ซอย",
};

/** These are a street only with a house number before them and a name between, as in "58 Quarry Lane". */
const STREET_SUFFIXES: Keywords = {
  english: `lane, ln, st, rd, dr, drive, way, court, ct, close, place, pl, square, sq, row, walk, grove, gardens,
    hill, park, green, circle, trail, loop, rise, view, quay, wharf, drove, parade, broadway, bend, vale, cross,
    heights, ridge, end, path, alley, run, cove, point, yard, estate, approach, chase, meadow, meadows, fields,
    crossing, pike, turnpike, circuit, esplanade, promenade, cres, cir, ter`,
};

/** These are a street only with a house number after the name, as in "Via Roma 12" or "Amselweg 4". */
const STREET_PREFIXES: Keywords = {
  italian: "via, largo",
  spanish: "av.",
  german: "*weg, *platz, *damm, *ufer, *grund, *markt, *hof, *steig, *pfad, *graben",
  dutch: "*dijk, *singel",
  nordic: "*vei, *tie, *vag",
};

const UNIT_KEYWORDS: Keywords = {
  english: "flat, apt, apartment, suite, unit, blk, block, plot, house no, villa",
};

/** Phrases that stand directly before or after an address. */
const ADDRESS_PHRASES: Keywords = {
  english: `address, address is, addresses, is his address, is her address, is my address, lives at, live at,
    living at, lives in, resides at, home is, place is, moved to, moving to, deliver to, delivered to, delivery to,
    ship to, ship it to, shipped to, post it to, send it to, pick up from, pickup at`,
  spanish: "direccion, direccion es, vive en, domicilio",
  portuguese: "endereco, morada, mora na, mora em",
  french: "adresse, adresse est, habite, habite au",
  italian: "indirizzo, abita in",
  germanAndDutch: "anschrift, adresse ist, wohnt, wohnt in, adres, woont op",
  russian: "адрес, адресу",
};

const BIRTH_KEYWORDS: Keywords = {
  english: "born, birth*, dob, d.o.b, bday, b day",
  spanish: "nacid*, nacio, naci, nacimiento, cumpleanos",
  portuguese: "nascid*, nasceu, nasci, nascimento, aniversario",
  french: "ne le, nee le, naissance, anniversaire",
  italian: "nato il, nata il, nascita, compleanno",
  germanAndDutch: "geboren*, geburt*, geb., geboorte*",
  nordic: "fodd, fødd, født, fodelse*, fødsel*, syntyn*, syntyma*",
  polishAndCzech: "urodz*, narozen*",
  turkish: "dogum*",
  indonesian: "lahir",
  vietnamese: "sinh ngay, ngay sinh",
  russianAndUkrainian: "родил*, рожден*, народж*, народил*, г.р.",
  arabicAndHebrew: "*ميلاد*, *مواليد, *לידה, *נולד*",
  hindi: "जन्म*",
  thai: "เกิด",
  chinese: "出生, 生日, 生于, 生於",
  japanese: "生年月日, 生まれ, 誕生",
  korean: "생년월일, 생일, 출생, 일생, 년생",
};

const PASSWORD_SELECTION = { window: { before: 30, after: 70 }, select: selectPassword };
const LOGIN_SELECTION = { window: { before: 10, after: 12 }, select: selectLoginValue };
const KEY_SELECTION = { window: { before: 6, after: 18 }, select: selectKeyValue };
const NEXT_TOKEN_SELECTION = { window: { before: 0, after: 1 }, select: selectLikelyValues };
const ADDRESS_WINDOW = { before: 8, after: 14 };

/** Once a rule's windows add up to this many tokens, it redacts its further windows unexamined, which bounds its cost. */
const MAX_EXAMINED_TOKENS = 20_000;

/** A token is reported under the first rule that selects it. */
export const REDACTION_RULES: RedactionRule[] = [
  { id: "password", trigger: PASSWORD_KEYWORDS, ...PASSWORD_SELECTION },
  {
    id: "misspelt-password",
    trigger:
      /(?:p[a@]s+[\s_-]?|ps+|\bps+[\s_-])w[a-z0]*|\b[a-z]s+w[or0]{1,2}d|pas+[a-z]{0,2}[or]{2}d|\bpas+(?:ow|od|rw)/g,
    exclusions: {
      english: `pass when, pass with, pass without, pass what*, pass which*, pass while, pass we, pass will,
        pass would`,
    },
    ...PASSWORD_SELECTION,
  },
  {
    id: "password-abbreviation",
    trigger:
      /_(?:pwd?|creds)(?![a-z])|\bpass\b(?:(?=\s?[:=])|(?<=\b(?:(?:user\w*|login|usr):? \S{1,40}|wi-?fi|db|admin|root|smtp|ftp|vpn|my) pass))/g,
    ...PASSWORD_SELECTION,
  },
  {
    id: "credential",
    trigger: CREDENTIAL_KEYWORDS,
    exclusions: { spanish: "clave foranea, clave primaria" },
    ...PASSWORD_SELECTION,
  },
  { id: "api-key", trigger: API_KEY_KEYWORDS, ...LOGIN_SELECTION },
  {
    id: "key",
    trigger: mergeKeywords(KEY_KEYWORDS, SECRET_KEYWORDS, SHORT_PASSWORD_KEYWORDS),
    exclusions: {
      english: `primary key*, foreign key*, cache key*, sort key*, partition key*, idempotency key*, pin the, pin it,
        tests pass, checks pass, they pass, all pass, to pass, should pass, still pass, now pass, pass the, pass it,
        pass in, pass through, first pass, second pass, another pass`,
    },
    followedBy: /(?!\s[a-z-]+\sto\sv?\d+\.)/y,
    ...KEY_SELECTION,
  },
  { id: "key-variable", trigger: CREDENTIAL_SUFFIX, ...KEY_SELECTION },
  { id: "login", trigger: LOGIN_KEYWORDS, exclusions: { english: "get in touch, locked in" }, ...LOGIN_SELECTION },
  {
    id: "login-phrase",
    trigger:
      /\b(?:user|account|acct)(?=\s?[:=\n])|\b(?:as|user(?:\sis)?)(?=\s\S+\swith\b)|\bsign\(|\bgets?\s(?:you\s)?on(?=\swith\s(?!it|the))|\bwhen\s(?:\w+\s){0,2}(?:asks|asked|prompts|prompted)\b/g,
    ...LOGIN_SELECTION,
  },
  {
    id: "remote-access",
    trigger: { english: "sudo, ssh, sshpass, wi fi, wlan, hotspot, ssid, vpn, ftp, sftp, rdp, vnc" },
    followedBy: /[^.?\n]{0,40}(?:\b(?:with|using|use|wants|needs|is|asks?|prompts?)\b|[:\n])/y,
    ...LOGIN_SELECTION,
  },
  {
    id: "enter-with",
    trigger: {
      spanish: "entra, entrar, entre, accede, sesion, abrir, abre",
      portuguese: "acessa, acesse, loga, logue",
      french: "connecte*, ouvr*",
      italian: "accedi, apri*",
    },
    followedBy: /[^.?\n]{0,40}\b(?:co[nm][oe]?|avec|pon|usa)\b/y,
    ...LOGIN_SELECTION,
  },
  {
    id: "user-then-value",
    trigger: /(?<=\b(?:admin|root|guest|demo)|\w@[\w.-]{1,60})(?:\s?\/|\s(?:[|:-]|and|und|et|[yeиو]|กับ|和)\s)|\s\/\s/g,
    ...NEXT_TOKEN_SELECTION,
  },
  { id: "flag-then-value", trigger: /\s-[acpknw] /g, ...NEXT_TOKEN_SELECTION },
  { id: "lone-word", trigger: /(?<=\n) *[!->@-~]+ *(?=\n|$)/g, select: selectLikelyValues },
  {
    id: "passphrase",
    trigger: /\b[a-z]{3,12}(?:,?\s(?:\d\d?[.)]?\s)?[a-z]{3,12}\b){3,200}/g,
    window: { before: 6, after: 6 },
    select: selectPassphrase,
  },
  { id: "word-chain", trigger: /[a-z]{3}-[a-z]{3,16}-[a-z]{3}/g, select: selectWordChain },
  {
    id: "named-number",
    trigger: NUMBER_KEYWORDS,
    exclusions: { english: "result code*, response code*, status code*, error code*, exit code*" },
    window: { before: 3, after: 9 },
    select: selectNumbers,
  },
  {
    id: "digit-groups",
    trigger:
      /\b(?:[a-z]{2}\s)?\d{1,5}(?:\s\d{1,5}\b){2,9}|\d{3,4}(?:,\s\d{3,4}){1,3},\s\d{4}|\d{3}\.\d{3}\.\d{4}\sx\d+/g,
    select: selectAll,
  },
  {
    id: "long-number",
    trigger:
      /(?<![\w.:-])(?!20\d\d-\d\d-\d\d|[a-z]{0,2}\d{7,14}(?:[^\s-]|.\D|$))(?:[a-z]{2}|\+|\()?\d(?:(?:[\s()–-]{1,3}|\.\s|\s\/\s)?\d|(?<=\b[a-z]{2}\d\d)\s[a-z]{4}\s\d){6,40}(?:\sx\d+)?/g,
    select: selectAll,
  },
  {
    id: "character-groups",
    trigger:
      /\b(?:(?=[a-z]{0,4}\d)\w{2,5}\s|[a-f]{2}\s){4,40}\w{2,5}\b|\b(?=[a-z\s]{0,15}(?:[b-df-hj-np-tv-xz]{4}|q[^ul]))(?:[a-z]{4}\s){3}[a-z]{4}\b/g,
    select: selectAll,
  },
  {
    id: "spelt-characters",
    trigger: /\b(?:(?:\w|zero|oh|one|two|three|four|five|six|seven|eight|nine|double)[\s-]){4,40}\w+/g,
    select: selectAll,
  },
  {
    id: "spelt-email",
    trigger:
      /[[(](?:at|dot)[\])]|\s@\s|\b(?:at|arroba|arobase)\s(?:\S+\s){1,2}(?:dot|punto|ponto|punkt|point)\b|\bdot\s(?:\S+\sat|com|org|net|io|co)\b/g,
    exclusions: {
      english: `at this point, at that point, at some point, at any point, at what point, at which point,
        at one point, at no point`,
    },
    window: { before: 2, after: 4 },
    select: selectAll,
  },
  {
    id: "home-path",
    trigger:
      /(?:(?<!\w)[\\/](?:users|home)|\b[a-z]:|~)[\\/](?:(?<=users.)[^\s/\\]{1,30} \S{1,200}|[^\s，。、]{0,200})(?:(?<!\.\w{2,4})(?: [^\s/\\]{1,30}){1,3}[\\/.]\w\S{0,200}){0,9}/g,
    select: selectAll,
  },
  {
    id: "unspaced-url-or-email",
    trigger: new RegExp(
      `[\\w:][\\\\/=#][${UNSPACED}][^\\s，。、]{0,200}|[^\\s，。、]{1,20}@[${UNSPACED}][^\\s，。、]{0,60}|[${UNSPACED}]@[\\w-]{1,60}\\.`,
      "g",
    ),
    select: selectAll,
  },
  { id: "street", trigger: STREET_KEYWORDS, window: ADDRESS_WINDOW, select: selectAddress },
  { id: "street-suffix", trigger: STREET_SUFFIXES, window: ADDRESS_WINDOW, select: createStreetSelector("before") },
  { id: "street-prefix", trigger: STREET_PREFIXES, window: ADDRESS_WINDOW, select: createStreetSelector("after") },
  {
    id: "postcode",
    trigger:
      /\b(?:[a-z]{1,2}\d[a-z\d]? \d(?![kmgt]b|ms|px|[ap]m|(?<=1)st|(?<=2)nd|(?<=3)rd|(?<=[04-9])th)[a-z]{2}|[a-z]\d[a-z] \d[a-z]\d)\b/g,
    window: ADDRESS_WINDOW,
    select: selectAddress,
  },
  {
    id: "postal-address",
    trigger: /\b\d{1,6}[a-z]?\b(?:(?=[^\n]{0,40},)|(?<=,[^\n]{0,40}))/g,
    window: ADDRESS_WINDOW,
    select: selectPostalAddress,
  },
  {
    id: "address-unit",
    trigger: UNIT_KEYWORDS,
    followedBy: /\.? #?\d/y,
    window: ADDRESS_WINDOW,
    select: selectIntroducedAddress,
  },
  { id: "address-phrase", trigger: ADDRESS_PHRASES, window: ADDRESS_WINDOW, select: selectIntroducedAddress },
  {
    id: "unspaced-address",
    trigger:
      /[\u3041-\u9fff]{1,16}(?:[路街道巷弄段里村]\s?[\d一二三四五六七八九十]{1,5}\s?[号號巷弄]|\s?[\d一二三四五六七八九十]{1,3}\s?(?:丁目|番地)|[区市町村][\u3041-\u9fff]{0,8}\s?\d{1,3}[-−]\d)[\d\s号號巷弄楼樓室栋棟座单單元之番地−-]{0,24}|(?:[\uac00-\ud7a3]{1,8}\s){0,3}[\uac00-\ud7a3\d]{2,10}(?:[로길]|번길)\s?\d{1,4}(?![\d개번초분시일%])[\d\s,길동호층번-]{0,20}/g,
    select: selectAll,
  },
  { id: "birth-date", trigger: BIRTH_KEYWORDS, window: { before: 8, after: 12 }, select: selectDateParts },
  {
    id: "past-date",
    trigger: /\b(?:19[2-9]\d|200\d|nineteen)\b/g,
    window: { before: 7, after: 5 },
    select: selectFullDate,
  },
  { id: "unread-text", trigger: new RegExp(UNREAD_MARK, "g"), window: { before: 0, after: 16 }, select: selectAll },
];

/** Sets `ruleId` on each token that a rule selects. `normalizedText` is the text that the tokens' offsets refer to. */
export function redactTokens(tokens: Token[], normalizedText: string, rules = REDACTION_RULES): void {
  for (const rule of rules) {
    const { before, after } = rule.window ?? { before: 0, after: 0 };
    let [startIndex, endIndex] = [0, -1];
    let examinedCount = 0;
    for (const { start, end } of findTriggers(normalizedText, rule)) {
      // One long token may hold many triggers, which all have the same window.
      if (endIndex > startIndex && end <= (tokens[endIndex - 1]?.end ?? 0)) continue;
      while ((tokens[startIndex]?.end ?? Number.POSITIVE_INFINITY) <= start) startIndex++;
      endIndex = startIndex;
      while ((tokens[endIndex]?.start ?? Number.POSITIVE_INFINITY) < end) endIndex++;
      examinedCount += before + after;
      const select = examinedCount > MAX_EXAMINED_TOKENS ? selectAll : rule.select;
      const selected = select({
        before: tokens.slice(Math.max(0, startIndex - before), startIndex),
        trigger: tokens.slice(startIndex, endIndex),
        after: tokens.slice(endIndex, endIndex + after),
      });
      for (const token of selected) token.ruleId ??= rule.id;
    }
  }
}

function findTriggers(normalizedText: string, { trigger, exclusions, followedBy }: RedactionRule): Span[] {
  const matches = findMatches(normalizedText, trigger);
  const excluded = exclusions && matches.length > 0 ? findMatches(normalizedText, exclusions) : [];
  return matches.filter(({ start, end }) => {
    if (followedBy) followedBy.lastIndex = end;
    return (
      (followedBy?.test(normalizedText) ?? true) && !excluded.some((span) => span.start <= start && start < span.end)
    );
  });
}
