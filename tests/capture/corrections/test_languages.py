import pytest

from skill_workshop_mcp.capture.corrections.finder import has_cue, judge_instructions
from skill_workshop_mcp.capture.corrections.language import Force
from skill_workshop_mcp.capture.corrections.languages import LANGUAGES, languages_of
from tests.capture.corrections.found import rules

CUES = [
    pytest.param(language, cue, id=f"{language.name}: {cue.name}") for language in LANGUAGES for cue in language.cues
]
VETOES = [pytest.param(veto, id=f"{language.name}: {veto.name}") for language in LANGUAGES for veto in language.vetoes]


@pytest.mark.parametrize(("language", "cue"), CUES)
def test_a_cue_is_found_in_its_example(language, cue):
    assert language in languages_of(cue.example)
    assert cue.phrase.search(cue.example)
    assert has_cue(cue.example) == (cue.force > Force.HINT)


@pytest.mark.parametrize(("language", "cue"), CUES)
def test_an_example_gives_one_rule_or_for_a_hint_one_instruction(language, cue):
    assert list(judge_instructions(cue.example).values()) == [cue.force > Force.HINT]
    assert len(rules(cue.example)) == (cue.force > Force.HINT)


@pytest.mark.parametrize("veto", VETOES)
def test_the_example_of_a_veto_is_no_rule(veto):
    assert veto.phrase.search(veto.example)
    assert rules(veto.example) == []


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.name)
def test_cues_have_names_of_their_own(language):
    assert len({cue.name for cue in language.cues}) == len(language.cues)


@pytest.mark.parametrize(
    ("message", "rule"),
    [
        ("Tolong benerin tombol login. Lain kali cek log dulu ya.", "Cek log dulu."),
        ("mulai sekarang pesan commit pakai bahasa Inggris", "Pesan commit pakai bahasa Inggris."),
        ("คราวหน้าถามก่อนลบไฟล์นะครับ", "ถามก่อนลบไฟล์"),
        ("Arregla el botón. A partir de ahora, fija las versiones, por favor.", "Fija las versiones."),
        ("la proxima vez avisame antes de borrar una rama", "Avisame antes de borrar una rama."),
        ("Danke! Ab sofort Commit-Messages auf Englisch.", "Commit-Messages auf Englisch."),
        ("Kuenftig bitte jede Migration mit Rollback versehen", "Jede Migration mit Rollback versehen."),
        ("先把首页修一下。以后提交信息都用英文写。", "提交信息都用英文写。"),
        ("以後改完程式碼要跑測試", "改完程式碼要跑測試。"),
        ("ありがとう。今後はコミットメッセージを英語で書いてください。", "コミットメッセージを英語で書いて。"),
    ],
)
def test_the_rule_stays_in_its_language_without_cue_or_task(message, rule):
    assert rules(message) == [rule]


@pytest.mark.parametrize(
    "message",
    [
        "lain kali saya kirim lognya",
        "aplikasinya selalu crash",
        "ครั้งหน้าผมจะส่ง log ให้",
        "ต้องใช้ async เสมอไหมใน FastAPI",
        "siempre me sale el mismo error",
        "a partir de ahora el envío cuesta 5 euros, actualiza la web",
        "nächstes Mal schicke ich dir das Log",
        "der Build schlägt immer fehl",
        "以后可能会支持多语言",
        "让应用每次启动时检查更新",
        "次回は私がログを送ります",
        "アプリが常に最新データを取得するようにして",
    ],
)
def test_promises_complaints_and_features_are_no_rules_in_any_language(message):
    assert rules(message) == []
