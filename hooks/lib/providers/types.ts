// The formats of catalog.json and mention_rules.json.

export interface Provider {
  name: string;
  /** Selects the rules that apply to one kind of provider only. */
  category?: "tracker" | "code host" | "design tool" | "social";
  /** Other spellings of `name`, in lower case. A space in either is optional. */
  aliases?: string[];
  /** A spelling that is more often an ordinary word, so it needs context. If capitalized here, it must be in the text. */
  homonym?: string;
  /** Phrases in which a spelling is not the product, in lower case. */
  idioms?: string[];
  /** URL patterns: `host`, `*.host` for any subdomain or `*` for any host, with an optional `/path` prefix. */
  appUrls: string[];
  /** As `appUrls`, but these count only in a request: in a prompt, an API's URL is part of the code being written. */
  apiUrls?: string[];
}

/**
 * Lower-case keywords by language, separated by commas; a long list is an array of lines. A keyword in Latin script
 * matches whole words, a noun also with a plural "s". In other scripts it is a stem.
 */
export type Keywords = Record<string, string | string[]>;

/**
 * Where a keyword must be, relative to the provider's name. Word order is known for English only, so for other languages
 * "opening" and "before" mean the whole sentence.
 */
export type Scope =
  /** At the start of a clause, as an imperative or a question word is. */
  | "opening"
  /** Anywhere before the name in its sentence. */
  | "before"
  /** Directly before the name. */
  | "previous"
  /** In the rest of the name's noun phrase: "Stripe *test*". */
  | "next"
  /** At most four words from the name. */
  | "near"
  | "sentence";

export interface MentionRule {
  id: string;
  description: string;
  verdict: "remind" | "skip";
  /** The rule matches if one of `keywords` is in one of `scopes`, and the optional conditions hold. */
  keywords: Keywords;
  scopes: Scope[];
  categories?: Provider["category"][];
  /** One of these must also be near the name. */
  subjects?: Keywords;
  /** The name must have one of these roles: a location ("in Stripe"), or the owner of a record ("Stripe invoices"). */
  roles?: ("location" | "owner")[];
  examples: { matching: string[]; nonMatching: string[] };
}

export interface Grammar {
  /** What an app holds: "Stripe *invoices*", "le *canal* Slack". */
  recordNouns: Keywords;
  /** After a homonym, these mark the product as record nouns do: "linear *api*". */
  productNouns: Keywords;
  /** Prepositions and verbs that make the name after them a location. */
  locationPrefixes: Keywords;
  /** Postpositions, case suffixes and verbs that make the name before them a location. */
  locationSuffixes: Keywords;
  /** Ignored between a preposition and the name, with one modifier: "in *our sales* Slack". */
  determiners: Keywords;
  /** Words after which a clause can start, as it can after punctuation. */
  clauseOpeners: Keywords;
  /** Words that end a noun phrase. */
  functionWords: Keywords;
}
