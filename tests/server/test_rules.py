"""The rules over HTTP."""

import pytest


def test_rules_come_as_sections_and_not_with_the_other_texts(server):
    sections = server.http("GET", "/api/rules/rallye/en").json()
    [cards] = (section for section in sections if section["picture"] == "card-joker")
    assert cards["heading"] == "The five cards"
    assert [paragraph["ruling"] for paragraph in cards["paragraphs"]] == [False, False, True, False]
    others = server.http("GET", "/api/texts/en").json()
    assert others["rules.ruling"] == "Ruling"
    assert cards["paragraphs"][0]["text"] not in others.values()


@pytest.mark.parametrize("path", ["chess/en", "dizzy/xx"])
def test_an_unknown_game_or_language_has_no_rules(server, path):
    response = server.http("GET", f"/api/rules/{path}")
    assert (response.status_code, response.json()["reason"]["code"]) == (404, "no_such_page")
