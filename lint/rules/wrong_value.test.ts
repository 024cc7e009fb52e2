import { testAccepts, testReports } from "../../fixtures/support/lint_fixtures.ts";

testReports("wrong-value", {
  "a value": ['`search_notes(order: "best")`', '"order" cannot be "best"; use "newest", "oldest"'],

  "an unquoted near miss": ["`search_notes(order: newst)`", '"order" cannot be "newst"; use "newest", "oldest"'],
});

testAccepts("wrong-value", {
  "a listed value": '`search_notes(order: "newest")` `search_notes(order: oldest)`',
  "a variable or a list of choices": '`search_notes(order: sorting)` `search_notes(order: "newest|oldest")`',
});
