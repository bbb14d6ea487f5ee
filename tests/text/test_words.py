import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skill_workshop_mcp.text.words import terms


@pytest.mark.parametrize(
    "forms",
    [
        "test tests tested testing",
        "migrate migrates migrated migrating migration migrations",
        "deploy deploys deployed deploying deployment",
        "commit commits committed committing",
        "query queries queried querying",
        "cache caches cached caching",
        "write writes writing wrote written",
        "verify verifies verified verification",
        "optimize optimise optimizing optimization optimisation",
        "status statuses",
        "PR PRs",
        "Änderung Änderungen",
    ],
)
def test_the_forms_of_a_word_meet(forms):
    found = terms(forms)
    assert found == [found[0]] * len(forms.split())


@pytest.mark.parametrize("pair", ["container contain", "important import", "stripe strip", "C++ C#", "customer custom"])
def test_unrelated_words_stay_apart(pair):
    assert len(set(terms(pair))) == 2


def test_grammar_and_punctuation_are_left_out():
    assert terms("Don't ever, EVER lint *it* before you `merge`!") == terms("lint merge")


@pytest.mark.parametrize(("apart", "joined"), [("Back up", "backups"), ("setting up", "setup"), ("sign-in", "signin")])
def test_a_verb_with_its_particle_meets_the_one_word(apart, joined):
    assert terms(apart) == terms(joined)


def test_an_identifier_is_its_words():
    assert terms("api_key docker-compose.yml") == terms("api key docker compose yml")


@pytest.mark.parametrize("spelling", ["CAFÉ", "café", unicodedata.normalize("NFD", "café"), "ｃａｆｅ"])
def test_case_accents_and_width_make_no_difference(spelling):
    assert terms(spelling) == terms("cafe")


@pytest.mark.parametrize(
    ("word", "sentence"),
    [
        ("ฐานข้อมูล", "สำรองฐานข้อมูลก่อนแก้ไขตาราง"),
        ("数据库", "修改之前先备份数据库。"),
        ("デプロイ", "本番環境にデプロイする前に確認"),
        ("데이터베이스", "데이터베이스를 백업하세요"),
        ("docker", "使用Docker部署"),
    ],
)
def test_a_word_is_found_in_text_without_spaces(word, sentence):
    assert set() < set(terms(word)) <= set(terms(sentence))


def test_vowel_signs_do_not_split_a_word():
    assert terms("परीक्षण") == ["परीक्षण"]


def test_encoded_data_gives_one_short_term():
    assert terms("a1" * 5000) == ["a1" * 20]


@given(st.text(st.characters(exclude_categories=())))
def test_every_term_can_be_quoted_in_a_full_text_query(text):
    for term in terms(text):
        assert term.encode().split() == [term.encode()]
        assert not {'"', "\0"}.intersection(term)
