import { PREFIX, testAccepts, testReports } from "../../fixtures/support/lint_fixtures.ts";

testReports("wrong-type", {
  "an argument of a qualified call": [`${PREFIX}search_notes(limit: "3")`, '"limit" takes integer, not string'],

  "a list of literals for a number": ["`search_notes(limit: [1, 5])`", '"limit" takes integer, not array'],
  "an object for a string": ['`search_notes(query: {text: "a"})`', '"query" takes string, not object'],
});

testAccepts("wrong-type", {
  "a range":
    '`search_notes(limit: [1-5])` `search_notes(limit: [0.5 - 2])` `search_notes(limit: 1-5)` `search_notes(limit: "1-5")`',
  "a description in brackets": "`search_notes(query: [the user's words])`",
  "a template variable": "`search_notes(query: {pdf_url})` `search_notes(query={{ pdf_url }}, limit={page.size})`",
  "the name of the type": '`search_notes(limit: "integer")`',
});
