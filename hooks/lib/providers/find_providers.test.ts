import assert from "node:assert/strict";
import { test } from "node:test";
import { createRandom } from "../../../fixtures/support/random.ts";
import catalog from "./catalog.json" with { type: "json" };
import { findMatchingRule, findMentions, matchProviderUrl, splitKeywords } from "./find_providers.ts";
import table from "./mention_rules.json" with { type: "json" };

const getRuleIds = (text) => findMentions(text).map((mention) => findMatchingRule(mention)?.id);

/** Asserts that `template` selects the rule `ruleId` with each of `keywords` for "{}", and not with another word. */
function assertKeywordsSelectRule(keywords, template, ruleId) {
  const list = splitKeywords(keywords);
  assert.notDeepEqual(getRuleIds(template.replace("{}", "zzz")), [ruleId], template);
  for (const keyword of list) {
    const text = template.replace("{}", keyword);
    assert.deepEqual(getRuleIds(text), [ruleId], text);
  }
}

const RULE_TEMPLATES = {
  "ticket-key": "Jira {}",
  comparison: "{} Jira",
  component: "Jira {}",
  programming: "{} zzz Jira",
  automation: "Jira, {}",
  "no-request": "{} zzz Jira",
  ticket: "{} zzz Jira",
  "ci-run": "{} zzz GitHub CI",
  design: "Figma {}",
  request: "{} zzz in HubSpot",
  "write-request": "{} zzz in HubSpot",
  question: "{} zzz in HubSpot",
};

for (const { id, keywords, examples } of table.rules) {
  test(`the rule ${id} matches its matching examples and none of the others`, () => {
    assert.ok(examples.matching.length > 0 && examples.nonMatching.length > 0);
    for (const text of examples.matching) assert.deepEqual(getRuleIds(text), [id], text);
    for (const text of examples.nonMatching) {
      assert.equal(getRuleIds(text).length, 1, `expected one provider in "${text}"`);
      assert.notDeepEqual(getRuleIds(text), [id], text);
    }
  });

  test(`each keyword selects the rule ${id}, and no earlier rule`, () => {
    assertKeywordsSelectRule(keywords, RULE_TEMPLATES[id], id);
  });
}

test("each grammar keyword changes the decision", () => {
  const templates = {
    recordNouns: "export HubSpot {}",
    productNouns: "like zoom {}",
    locationPrefixes: "put zzz {} HubSpot",
    locationSuffixes: "put zzz HubSpot {}",
    determiners: "put zzz in {} HubSpot",
    clauseOpeners: "zzz {} put zzz in HubSpot",
    functionWords: "put zzz in the HubSpot {} zzz",
  };
  const ruleIds = { recordNouns: "request", productNouns: "comparison" };
  for (const [name, keywords] of Object.entries(table.grammar)) {
    assertKeywordsSelectRule(keywords, templates[name], ruleIds[name] ?? "write-request");
  }
});

test("the tables have only the fields and values of types.ts", () => {
  const categories = ["tracker", "code host", "design tool", "social"];
  const assertSubset = (values, allowed) => assert.deepEqual([...new Set(values).difference(new Set(allowed))], []);
  assertSubset(catalog.providers.flatMap(Object.keys), [
    "name",
    "category",
    "aliases",
    "homonym",
    "idioms",
    "appUrls",
    "apiUrls",
  ]);
  assertSubset(
    catalog.providers.flatMap(({ category }) => category ?? []),
    categories,
  );
  for (const rule of table.rules) {
    assertSubset(
      Object.keys(rule),
      "id description verdict keywords scopes categories subjects roles examples".split(" "),
    );
    assertSubset([rule.verdict], ["remind", "skip"]);
    assertSubset(rule.scopes, ["opening", "before", "previous", "next", "near", "sentence"]);
    assertSubset(rule.categories, categories);
    assertSubset(rule.roles, ["location", "owner"]);
  }
});

test("matchProviderUrl() selects by host, whatever the other parts of the URL contain", () => {
  const random = createRandom(21);
  const hosts = { "example.com": undefined, "slack.com.example.org": undefined, "API.Stripe.com": "Stripe" };
  for (let round = 0; round < 1000; round++) {
    const host = random.pick(Object.keys(hosts));
    const prefix = random.pick(["", "http://", "https://"]) + random.pick(["", "slack.com@", "bob:slack.com@"]);
    const suffix = random.pick(["/", "?", "#", ":8443/"]) + random.createText(["a=", "bob@", "slack.com", "/", "?"], 4);
    assert.equal(matchProviderUrl(prefix + host + suffix)?.provider.name, hosts[host], prefix + host + suffix);
  }
});

test("matchProviderUrl() returns undefined for text that is no URL", () => {
  for (const text of ["", "https://", "slack com", "https://slack.com:port/", "file:///slack.com"]) {
    assert.equal(matchProviderUrl(text), undefined, text);
  }
});
