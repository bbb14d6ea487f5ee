import pytest

from tests.capture.corrections.found import rules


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


@pytest.mark.parametrize(
    ("message", "exception"),
    [
        ("Mulai sekarang hapus tabel sebelum seeding. Kecuali di production.", "Kecuali di production"),
        ("ต่อไปนี้ให้ลบตารางก่อน seed ยกเว้น production", "ยกเว้น production"),
        ("A partir de ahora, borra las tablas. Salvo en producción.", "Salvo en producción"),
        ("Ab jetzt immer die Tabellen löschen. Außer in Produktion.", "Außer in Produktion"),
        ("以后不要直接推送到 main。除非是紧急修复。", "除非是紧急修复"),
        ("今後はテストを実行してください。ただしドキュメントの変更は除く。", "ドキュメントの変更は除く"),
    ],
)
def test_an_exception_stays_with_its_rule_in_any_language(message, exception):
    [rule] = rules(message)
    assert exception in rule


@pytest.mark.parametrize(
    "message",
    [
        "Mulai sekarang pakai tab. Eh, nggak jadi.",
        "ต่อไปนี้ให้ใช้ tab ไม่เอาแล้ว",
        "A partir de ahora usa tabs. Mejor no.",
        "Ab jetzt Tabs verwenden. Ach nein, Leerzeichen.",
        "以后都用 tab。算了。",
        "今後はタブを使って。やっぱりスペースで。",
    ],
)
def test_a_rule_that_is_taken_back_is_declined_in_any_language(message):
    assert rules(message) == []
