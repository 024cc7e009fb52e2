// Words that may be sent from near a credential keyword, because few people would choose one as a secret. The lists
// leave out, on purpose, what passwords are made of: animals, food, colours, nature, sports, feelings and given names.
// Write entries in lower case, without accents, and in their base form. One that ends in "*" is a stem.
import { createWordList } from "./keywords.ts";

export const COMMON_WORDS = {
  verbs: `abort absorb accept access accumulate achieve acknowledge acquire act activate adapt add adjust adopt
    advance advise affect aggregate agree alert align allocate allow alter amend analyse analyze annotate announce
    anonymise anonymize answer appear append apply approve archive arrange arrive ask assemble assert assess assign
    assist associate assume attach attempt attend audit automate avoid await back backfill ban become begin behave
    belong bind block boot borrow bounce break bring broadcast browse build bump bundle burn buy bypass cache
    calculate call cancel cap capture carry cast catch cause chain change charge check choose claim clarify classify
    clean clear click clone close collapse collect collide combine come commit communicate compare compile complain
    complete comply compose compress compute configure confirm confuse connect consider consolidate constrain
    construct consume contact contain continue contribute control convert copy corrupt cost count cover crash crawl
    create cut deactivate deal debounce debug decide declare decline decode decommission decompress decorate decouple
    decrease dedupe deduplicate defer define degrade delay delegate delete deliver demand demote deny depend deploy
    deprecate deprovision derive describe deserialize design destroy detach detect determine develop diagnose die
    differ disable disallow disappear discard disclose disconnect discover discuss dismiss dispatch display dispose
    distinguish distribute divide document double downgrade download drag drain draw drift drop dump duplicate edit
    elevate embed emit emulate enable encode end enforce enqueue enrich enrol enroll ensure enter enumerate erase
    escalate escape establish estimate evaluate evict exceed exchange exclude execute exempt exhaust exist exit expand
    expect explain explore export expose extend extract fail fake fall feed fetch fill filter finalise finalize find
    finish fit fix flag flatten flip flush focus fold follow forbid force forge forget forgot forgotten fork format
    forward freeze gather generate get give go govern grab grant group grow guarantee guard guess halt hand handle
    hang happen hardcode harden help hide highlight hit hold honour honor host hydrate identify ignore impersonate
    implement imply import improve include increase increment index indicate infer inform ingest inherit initialise
    initialize initiate inject inline insert inspect install instantiate instruct integrate intend intercept interpret
    interrupt introduce invalidate investigate invite invoke isolate issue iterate join jump justify keep kick kill
    know lack land launch learn leave let lift limit link lint list listen live load locate log look loop lose lower
    maintain make manage map mark mask match mean measure meet mention merge migrate minimise minimize mint mirror
    miss mix mock modify monitor mount move multiply mutate mute navigate need negotiate nest normalise normalize note
    notice notify obfuscate observe obtain occur offboard offer omit onboard open operate opt optimise optimize order
    organise organize outlive overlap overload override overwrite own pad paginate pair parse paste patch pause pay
    perform permit persist pick ping place plan play plug point poll populate post postpone precede predict prefer
    prefill prefix prepare prepend present preserve press prevent preview print prioritise prioritize probe proceed
    process produce promote prompt propagate propose protect prove provide provision prune publish pull purge push put
    qualify query queue quit quote raise rank reach read rebase receive recognise recognize recommend reconcile record
    recover redact redeem redirect reduce refactor refer reflect refuse regenerate register reject relate relax relay
    release rely remain remember remind remove rename render renew repair repeat replace replay replicate reply report
    represent reproduce request require resend reserve reset resize resolve respect respond restart restore restrict
    resume retain retire retrieve retry return reuse reveal reverse revert review revise rewrite roll round route run
    sanitise sanitize satisfy save say scaffold scale scan schedule scrape scroll scrub seal search secure see seed
    seem select sell send separate serialise serialize serve set settle shard share shift ship shorten show shrink
    shut simplify simulate sit skip slice slow sort spawn specify speed spend spin split spoof spread squash stand
    start stash stay steal stick stop store stream strip stub submit subscribe substitute succeed suggest summarise
    summarize supply support suppress survive suspend swallow swap switch sync synchronise synchronize tag take talk
    tamper tap target tell terminate test think throttle throw tie tighten toggle touch trace track transfer transform
    translate transmit trap traverse treat trigger trim trip truncate trust try tune turn tweak type understand undo
    unify update upgrade upload upsert use vary verify view violate visit wait wake walk want warn watch whitelist
    widen wipe wire withdraw work wrap write yield bought broke brought built came caught chose chosen drew drawn fell
    found froze gave given goes gone got grew held hid hung kept knew known left lost made meant met paid ran said sat
    saw seen sent shown sold spent stole stood taken thought threw thrown told took went written wrote`,
  software: `abstraction accessibility acl action actor adapter addon admin administrator agent algorithm alias
    allowlist analytics anchor animation annotation api app appliance application architecture argument arg array
    artifact artefact assertion asset async attachment attribute autocomplete autofill automation autoscaling
    availability avatar backend backlog backoff backup badge balancer bandwidth banner bar base baseline bastion batch
    behavior behaviour benchmark beta binary binding bit blacklist blob blocker blocklist body boilerplate bookmark
    boolean bootstrap bot bottleneck boundary box branch breadcrumb breaker breakpoint bridge broker browser bucket
    budget buffer bug builder bundler burst bus button byte callback caller canary canvas capability capacity card
    carousel cascade case catalog catalogue category cd cdn cell changelog channel character char chart chat chatbot
    checkbox checker checklist checkpoint checksum child chunk ci cidr circuit class cleanup cli client clipboard
    clock closure cloud cluster cms code codebase codec codegen collection collector collision column command comment
    compatibility compiler completion complexity component compression computer concurrency condition config
    configuration conflict connection connectivity connector consistency console constant constraint constructor
    consumer container content context controller convention conversion coordinate core coroutine correlation cors
    counter coverage cpu crawler criteria cron cronjob crud css csv cursor cutover cycle daemon dashboard data
    database datacenter datasource dataset datastore date datetime db deadline deadlock debugger decimal decoder
    decorator default definition delimiter delta demo denylist dependency deployment depth descriptor desktop
    destination dev developer development device devops diagram dialog dictionary diff digit dimension directive
    directory discovery disk dispatcher distribution dlq dns doc documentation dom domain dotenv downstream downtime
    draft drawer driver dropdown dto duration edge editor egress element embedding emulator encoder endpoint engine
    engineer entity entry entrypoint enum env envelope environment epoch error etag etl event exception executable
    execution executor experiment exporter expression extension factory failover failure fallback fanout fault feature
    feedback file filename filesystem firewall firmware fixture fleet float folder font footer fraction fragment frame
    framework frontend function gateway generator geocode geolocation getter glob global gpu graph grid grpc gui
    guardrail guide guideline handler handoff hardware header heading health healthcheck heap heartbeat height helper
    hex hierarchy hint history hook hostname hotfix hover href html http https hub hydration hypervisor iac icon id
    ide idempotency idempotent identifier iframe image implementation importer inbound inbox incident indicator
    indexer inference infra infrastructure ingestion ingress init initializer injection input installation installer
    instance instrumentation int integer integration integrity interaction interceptor interface internet interval
    intranet invocation iot ip isolation item iteration iterator job journal json jumpbox kernel keyboard keyword
    kiosk knowledge label lambda language laptop latency layer layout leader lease legacy level library lib lifecycle
    limiter line linter listener literal llm loader locale localhost localisation localization localstorage location
    lockfile logger logic logo lookup machine macro mail mailbox mailer mailing main maintainer maintenance manifest
    manual mapper mapping marker markdown markup master matrix max maximum mcp mechanism media memory menu mesh
    message messaging meta metadata method microservice middleware migration milestone millisecond mime min minimum
    mismatch mobile modal mode model module monolith monorepo mq mutation mutex name namespace nat nav navbar
    navigation network newline node notebook notification null number object observability observer offset opcode
    operation operator optimization option orchestration orchestrator origin orm os outage outbound outbox outcome
    output overflow overhead overlay overview package packet pagination pane panel parameter param parent parser
    partition path pattern payload pdf peer percentile performance persistence phase pipe pipeline pixel placeholder
    platform playbook player plugin pod pointer polyfill pool popover popup port portal position postmortem pr
    precision predicate preference preflight preprod preset primitive printer priority problem procedure processor
    prod producer production profile profiler program progress project promise prop property protocol prototype
    provider proxy publisher pubsub pwa qa qr quota race radio ram range ratio reader readiness readme readonly
    realtime reconciliation recursion reducer redundancy ref reference regex region registry regression relation
    relationship reliability remote renderer replica replication repo repository representation requester resolution
    resolver resource response rest restful retention retrieval revision rollback rollout root router routine row rpc
    runbook runner runtime saas sample sandbox scanner scenario scheduler schema scheme screenshot script sdk section
    segment selection selector semaphore semver sender sensor separator sequence serializer serverless server service
    setter setting setup severity shell shim shortcut shutdown sidebar sidecar signal simulator singleton sink site
    sitemap size skeleton sku sla slider slo slot slug smoke sms smtp snapshot snippet socket software source spa
    space spam span spec specification spike spinner spreadsheet sprint sql ssr stack stacktrace stage staging
    standard startup state statement static statistic stat status stderr stdin stdout step strategy string struct
    structure style stylesheet subdomain subject submodule subnet subscriber subsystem suffix suite summary swagger
    symbol symlink syntax system tab table tablet task tcp telemetry temp template tenancy tenant terminal text
    textarea theme thread threshold throughput thumbnail ticket tier tile timeline timeout timer timestamp timezone
    title toast tool toolbar toolchain tooltip topic topology tracker traffic trail transaction transition translation
    transport triage tunnel tuple tutorial typo udp ui unicode union unit upstream uptime uri url usb user utc utility
    util uuid ux validator value var variable variant vector vendor verifier version video viewer viewport visibility
    vm volume vpc waf warning watcher web webapp webhook webpage website websocket webview whitespace enumeration
    rollover widget width wiki wildcard window wizard worker workflow workload workspace workstation worktree wrapper
    writer xml yaml zip zone`,
  security: `abuse access adversary antivirus attack attacker attestation audience auditor authority breach brute
    captcha challenge clickjacking compliance compromise confidential consent crypto cryptographic cryptography csp
    ddos defence defense disclosure encryption decryption entitlement escalation escrow exfiltration exploit exposure
    federation fingerprint fixation forgery fraud gdpr hijack hipaa hsts httponly identity impersonation inactivity
    insider issuer keypair lockout malware mitigation nonce owasp pci pentest permission phishing pii plaintext
    cleartext ciphertext principal privacy privilege protection quarantine ransomware realm redaction remediation role
    samesite scope security sensitive signer skew soc ssrf stuffing superadmin superuser takeover threat verification
    vulnerability xss login logon logout signin signout signup sign lock unlock encrypt decrypt authenticate authorise
    authorize password passphrase passcode passkey pin token key secret credential cred auth username salt bearer
    cookie wifi sudo combination pass`,
  business: `absence accountant accounting account accrual acquisition activity ad address adjustment adult advert
    advertiser affiliate agency agenda agreement aisle album allowance amount analysis analyst announcement applicant
    appointment approval approver article artist assessment assignee assignment assistant attendance attendee auction
    audio author balance bank banking barcode basket benefit bid bill billing blog board bonus book booking borrower
    brand building business buyer calendar camera campaign cancellation candidate cardholder care cargo carrier cart
    cash cashier centre center chargeback checkin checkout churn citizen city classroom clerk clinic clinical
    clinician cohort colleague commerce commission community company competitor complaint conference consignment
    consultant contract contractor conversation corporate counterparty country coupon courier course creator credit
    crew crm currency customer customs debit debt delivery department deposit depot desk detail diagnosis director
    discount dispute district dock doctor donation donor door duty ecommerce education email employee employer enquiry
    enrollment enrolment enterprise episode equipment erp eta exam expense facility family faq fare fee finance
    financial firm flight floor forecast forum founder franchise freelancer freight fulfillment fulfilment fund
    gallery game gate gift goal goods government grade guardian guest handbook handheld helpdesk hire holder holiday
    home homepage hospital hotel household hr income inquiry inspection inspector installment institution instructor
    insurance insurer interest intern interview inventory investor invitation invoice itinerary lab landing landlord
    lead learner leaver ledger legal lender lesson letter liability licence license listing loan locker logistics
    loyalty management manufacturer margin market marketing marketplace material medical medication meeting member
    membership merchant meter moderation moderator money newsletter nurse office officer organisation organization org
    organizer overdraft owner ownership pallet parcel participant partner party passenger patient payee payer payment
    payout payroll payslip paywall penalty pension people percent percentage period person pharmacy phone photo pickup
    picker picture pilot playlist podcast portfolio pos postcode practice practitioner premium prescription price
    pricing procurement product promo promotion proposal prospect purchase quantity quarter questionnaire quiz rating
    rebate receipt reception receptionist recipe recipient recruiter referral refund regulation regulator
    reimbursement reminder remittance renewal rent rental rep reseller reservation resident restaurant retail retailer
    revenue reviewer reward ride rider roadmap room roster rota salary sale school score seat seller settlement shelf
    shipment shipper shop shopper social sponsor staff stakeholder station stock storefront student study submission
    subscription subsidiary supervisor supplier surcharge survey tariff tax teacher team teammate technician term
    territory till timesheet tip tour trade trader training transcript travel treasury trial truck tutor university
    van vat vehicle venue vet visitor voice volunteer vote voucher waitlist wallet warehouse warranty weight wholesale
    wishlist`,
  qualifiers: `who anonymous derivation despite primary free age asymmetric asynchronous atomic background canonical
    circular concurrent conditional confirmation critical custom daily dark deletion detection deterministic digital
    dummy dynamic eligible emergency ephemeral expensive external federal frequency friday generation grace headless
    historical horizontal hot hourly hybrid idle immutable incoming incremental interactive intermittent internal
    international lazy lowercase magic malicious midnight monday monthly mutual national native negative nightly
    numeric offline online outgoing overnight parallel peak periodic personal physical power presence private proof
    public quality quarterly regional restriction saturday serial stateful stateless sticky sunday symmetric
    synchronous thursday transient tuesday unique uppercase vertical virtual visual wednesday weekday weekend weekly
    yearly annual january february march april june july august september october november december eu uk usa emea
    apac cheap cheaper creation dual flat loss raw month year day hour week story dead cross face paper warm soft wide
    wider zero urgent mandatory experience human`,
  /** These are stop words too. */
  general: `ability able absolute abstract acceptable accident accidental accurate across active actual additional
    advice afternoon afterwards against ago ahead alive almost alone along alternative altogether ambiguous among
    anybody anymore anyone anything anywhere apart apparent approach appropriate arbitrary area around aspect
    assumption attention auto automatic automatically average aware away backward bad bare basic basis behind below
    beside best better beyond big bigger biggest bottom brief broad bulk busy cannot careful central certain chance
    choice classic common comparison complex concept concern consecutive consequence consistent contrast convenient
    current dangerous decent decision dedicated deep description difference different difficult direct direction dirty
    distance distinct dozen during early earlier easier easy effect effective efficient effort eight elsewhere enough
    entire equal equivalent especially essential evening eventual everybody everyone everything everywhere evidence
    exact example except excessive exclusive explanation explicit extra fact fair false far fast faster few fewer
    fifteen fifth figure final first five flexible forever formal former four fourth frequent fresh front full
    functional further future gap general generic genuine good graceful gradual granular habit half hard head heavy
    high higher huge hundred idea ideal identical immediate impact implicit important impossible improvement
    incomplete inconsistent indefinite independent individual infinite info information initial inner inside instant
    instead instruction intent intentional intermediate kind large larger last late later latest least legitimate
    lightweight likely little local logical long longer longest loose lot low major manner many matter meaning
    meantime medium middle million minimal minor minute mistake modern moment morning much multi multiple narrow
    natural near nearly necessary new newer newest next night nine nobody noise noisy non none normal nothing nowhere
    obvious occasional odd official often old older oldest once one ongoing onto opaque opposite ordinary original
    otherwise outer outside overall part partial particular passive past per permanent piece plain plus poor positive
    possible potential pre previous principle prior proper purpose question quick quiet random rare rather ready real
    reason reasonable recent redundant regardless regular relative relevant reliable removal responsibility reusable
    right risky robust rough safe safer safety same second secondary self sense separation serious seven several short
    shorter side silent similar simple simpler simultaneous single situation six sixty slower small smaller smart
    solution somebody someone something sometimes somewhere soon special specific stable straight strange strict stuff
    sudden sufficient suggestion suspicious technical temporary ten thing third thirty thousand three throughout tight
    time tiny today together tomorrow tonight top total toward towards tradeoff transparent trouble true twelve twenty
    twice two typical ultimate underlying universal unless until upcoming upon upper useful usual various verbose
    versus via vs way weird well whatever whenever wherever whether whoever whole whom whose within word world worse
    worst worth yesterday`,
};

export const COMMON_STEMS = {
  spanishAndPortuguese: `acceso* acesso* administr* almacen* aplicac* archivo* armazen* arquivo* autentic* autoriz*
    banco base bloque* borrar busca* cadastr* caduc* cambi* campo* certificad* cifra* cliente* codigo* conexao
    conexion configur* conta contas correo* criptograf* cuenta* dados datos despleg* despliegue desplieg* dias
    dispositivo* documento* empleado* empresa* enlace* entorno* envi* equipo* expir* factur* fatura* fichero* firma*
    formulario* funcion* guardar guardamos horas implement* informe* iniciar inicio intento* limit* mensaje* mensage*
    minuto* movil notificac* olvid* pagamento* pagina* pago pagos panel pantalla* pedido* perfil* permis* produc*
    proveedor* prueba* recuper* redefin* registr* relatorio* renov* restable* revoc* revog* roles rotar rotamos
    rotacion segur* servic* servidor* sesion* sessao sessoes sistema* tabela* tabla* tela tentativa* tienda* usuari*
    valid* verific*`,
  frenchAndItalian: `acces accesso administrat* application* authentifi* autenticaz* autoris* bloqu* champ champs
    chiffr* client* compte* configur* connexion* courriel* deconne* deploi* donnees droits ecran* enregistr* envoi*
    envoy* equipe* expir* factur* fattur* fichier* formulaire* inscription* lien liens limit* oubli* paiement*
    pagament* reinitialis* renouvel* requete* revoq* salvare scad* securi* serveur* session* sicurezza stockage
    stocker tentativ* utent* utilisat* verifi*`,
  germanAndDutch: `abgelauf* ablauf* abmeld* aender* andern anfrage* anmeld* anwendung* authentifiz* beheer* benutzer*
    berechtig* bestell* datei* daten* dienst* einstell* erneuer* fehlversuch* feld formular* funktion* gebruik* gerat*
    gesperrt gultig* klant* konfigur* konten konto* kunde* minuten mitarbeit* nachricht* nutzer* opsla* portal*
    rechnung* rechte* rolle rollen schnittstell* seite* sessie* sicher* sitzung* speicher* sperr* stunden tabelle*
    umgebung* ungultig* verbind* verloop* verschlussel* versuch* zahlung* zertifikat* zugang* zugriff* zuruckset*`,
  russian: `авториз* админ* аутентиф* база базы базе базу блокир* восстанов* данн* доступ* запрос* истек* клиент*
    логин* настро* обнов* ограни* парол* письм* пользовател* попыт* почт* приложен* провер* роли сброс* секрет*
    сервер* сервис* сертификат* сесси* ссылк* страниц* токен* ключ* хеш* хран* хэш* шифр*`,
};

/** Products, languages and protocols. They stay after "with" too, as in "log in with Okta". */
export const PRODUCT_NAMES = `adfs adyen airflow airtable akamai algolia alertmanager amazon amplify amplitude amqp
  android angular ansible apache apigee apns apollo appsync argo argocd artifactory asana astro athena atlassian
  aurora auth0 authelia authentik authy aws axios azure babel bash bazel bigquery bitbucket bitlocker bitwarden
  bluetooth braintree buildkite bullmq bun caddy cassandra celery ceph certbot chrome chromium circleci cisco citrix
  clerk clickhouse cloudflare cloudformation cloudfront cloudtrail cloudwatch cognito confluence consul contentful
  cosign couchdb curl cyberark cypress dart databricks datadog dbt debian deno dependabot devise digitalocean discord
  django docker dockerfile dockerhub docusign doppler dotnet drizzle dropbox drupal duo dynamo dynamodb ebs ec2 ecr
  ecs efs eks elastic elasticache elasticsearch electron elixir entra envoy eslint eventbridge excel expo express
  facebook faceid fargate fastapi fastify fastlane fastly fcm figma firebase firefox firestore flask flink flutter
  flyway gcloud gcp gcs gerrit git gitea github gitlab gitleaks gke gmail golang google gradle grafana graphql
  gunicorn haproxy hashicorp hasura helm heroku hibernate hono hubspot iap imap influxdb infisical intercom intune ios
  ipad iphone istio jaeger jamf java javascript jdbc jenkins jest jira jumpcloud jupyter k8s kafka keepass keycloak
  kibana kinesis klaviyo kong kotlin kubeconfig kubectl kubernetes kustomize laravel lastpass launchdarkly letsencrypt
  libsodium linkedin linux logstash loki looker mac macos magento mailchimp mailgun mapbox mariadb maven memcached
  metabase microsoft minio mixpanel mongo mongodb mongoose mqtt mssql mysql nats nest nestjs netlify netsuite nextauth
  nextjs nexus nfc nginx nodejs nomad notion npm nuget nuxt okta omniauth onelogin openai openapi opensearch openshift
  openssh openssl opentelemetry openvpn opsgenie oracle outlook pagerduty passport paypal pgbouncer php pip plaid
  playwright pnpm podman postgres postgresql posthog postman postmark powershell prisma prometheus protobuf psql
  pulumi puppeteer pypi pytest python quickbooks rabbitmq rails rds react redis redshift redux remix retool ruby rust
  s3 safari salesforce sanctum sap scala selenium sendgrid sentry sequelize servicenow ses sharepoint shopify sidekiq
  slack snowflake snyk sns sonarqube sops splunk sqlalchemy sqlite sqs ssm storybook strapi stripe sts supabase svelte
  swift symfony systemd tableau tailscale tailwind teleport terraform tomcat touchid traefik trello trivy trpc
  trufflehog turnstile recaptcha twilio twitter typeorm typescript ubuntu vercel vite vitest vmware vpn vscode vue
  webpack whatsapp windows wireguard woocommerce wordpress workday workos xcode xero yarn youtube yubikey zapier
  zendesk zitadel zod zoom spring apple`;

/** Nouns that make a credential's name part of another, as in "password policy" or "key metrics". No value follows. */
export const COMPOUND_NOUNS = `attempt audit box bucket budget bug button cache change check complexity contact count
  decision difference email endpoint error exchange expiration expiry failure feature field finding flow form
  generation generator grant guard handler handling hash hashing header history input introspection issuance leak
  length lifetime limit limiter link management manager metric middleware migration modal page point policy provider
  rate recovery refresh renewal requirement reset result reuse revocation risk rotation rule scanner scanning scope
  screen service stakeholder storage store strength takeaway template test ttl usage validation validator verification
  politica politique richtlinie политика политику сброс сброса 页面 頁面 界面 功能 流程 政策 策略 规则 規則 重置 重設 过期 過期 画面 ポリシー リセット 정책 재설정`;

/** How credentials work. These stay after "with", as in "hash it with bcrypt". */
export const CREDENTIAL_TERMS = `2fa abac aes argon argon2 argon2id authentication authenticator authorisation
  authorization bcrypt biometric biometrics ca cbc cert certificate chacha20 cipher cmk csr csrf digest ecdh ecdsa
  ed25519 eddsa entropy es256 fido fido2 gcm gpg hkdf hmac hotp hs256 hsm iam idp iv jwe jwk jwks jws jwt kdf kek dek
  kerberos keychain keyring keystore kms ldap md5 mfa mtls ntlm oauth oauth2 oidc openid otp passwordless pbkdf2 pem
  pgp pkce pki rbac rs256 rsa saml scim scram scrypt session sha sha1 sha256 sha512 signature sigv4 spnego srp ssh ssl
  sso tls totp tpm truststore vault webauthn x509`;

/** The states that a credential can be in. These stay even after "the password is". */
export const CREDENTIAL_STATES = `absent available blank broken corrupt down empty expire expired flaky gone hidden
  inactive incorrect insecure invalid leaked malformed missing null obsolete optional outdated readable revoke revoked
  rotate sent slow stale stolen stuck unauthorised unauthorized undefined unsafe unset valid visible weak wrong`;

/** Listed words that are default or lazy passwords too. They are redacted wherever a value may stand. */
export const DEFAULT_PASSWORDS = `access admin administrator apple backup cisco computer cookie database default demo
  dev developer docker dummy elastic example forever friday grafana guest home internet jenkins linux login magic
  manager master minio monday money mongo mysql office operator oracle pass passport password postgres power private
  prod production public python qa redis root ruby sample sandbox secret secure security server service spring staff
  staging student sunday superadmin superuser support swift system teacher temp temporary test testing token tomcat
  ubuntu user windows january february march april june july august september october november december`;

export const isEnglishWord = createWordList(
  () =>
    `${Object.values(COMMON_WORDS).join(" ")} ${PRODUCT_NAMES} ${COMPOUND_NOUNS} ${CREDENTIAL_TERMS} ${CREDENTIAL_STATES}`,
);
const isForeignWord = createWordList(() => Object.values(COMMON_STEMS).join(" "));
export const isProductName = createWordList(() => PRODUCT_NAMES, { inflect: false });
export const isCompoundNoun = createWordList(() => COMPOUND_NOUNS);
export const isCredentialTerm = createWordList(() => CREDENTIAL_TERMS);
export const isCredentialState = createWordList(() => CREDENTIAL_STATES);
export const isDefaultPassword = createWordList(() => DEFAULT_PASSWORDS, { inflect: false });
export const isGeneralWord = createWordList(() => `${COMMON_WORDS.qualifiers} ${COMMON_WORDS.verbs}`);

/** Endings of abstract nouns and of verb forms, in English and its neighbours. */
const ABSTRACT_ENDING =
  /.{4}(?:i[sz]ations?|ications?|[ai]bility|[^e]ed|acion|aciones|acao|acoes|azione|ierung|ieren|mente)$/;

/** Windows overlap, so a word is looked up many times. */
const COMMON_WORD_CACHE = new Map<string, boolean>();

/** Whether `word`, in normalized form, is listed or is derived from a listed word. */
export function isCommonWord(word: string): boolean {
  return COMMON_WORD_CACHE.getOrInsertComputed(word, lookUpWord);
}

function lookUpWord(word: string): boolean {
  const root = word.replace(/^(?:un|re|pre|non|auto|sub|multi|mis|de)(?=.{4})|(?<=.{4})(?:ly|able|ment)$/g, "");
  return (
    isEnglishWord(word) || (root !== word && isEnglishWord(root)) || isForeignWord(word) || ABSTRACT_ENDING.test(word)
  );
}
