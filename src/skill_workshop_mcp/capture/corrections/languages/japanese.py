"""Japanese."""

from skill_workshop_mcp.capture.corrections.language import BREAK, JARGON, MEMORY_FILE, Cue, Force, Language, Veto
from skill_workshop_mcp.capture.corrections.phrase import Phrase, one_of

_PLEASE = r"(?:ください|下さい|くれ|ほしい(?:です)?|欲しい(?:です)?|もらえますか|くれますか|ちょうだい)"
_DO_IT = rf"て(?:おいて)?{_PLEASE}?ね?"
# The verb comes last, and its ending makes a sentence an order.
_ORDER_ENDING = one_of(
    rf"(?:て|んで|いで){_PLEASE}?",
    r"こと|ように|ましょう|しよう|しろ|せよ|なさい|[うくすつむる]な|禁止(?:です)?|厳禁|必須(?:です)?|忘れずに",
    r"お願い(?:します|いたします)?|頼む|ルールです",
)

_CUES = (
    Cue(
        "覚えておいて",
        Force.LASTING,
        Phrase(
            rf"(?:これ[をは]?)?(?:覚え|記憶し){_DO_IT}(?:[：:、]|\W*$)",
            rf"(?:これを)?(?:ルール|手順|ワークフロー|{MEMORY_FILE} ?)(?:として|に|を)"
            rf"(?:保存|追加|追記|記録)(?:し{_DO_IT})?",
            r"(?:新しい)?ルール[：:]",
        ),
        "ルールとして保存して：コミットの前にテストを実行すること。",
        becomes="",
    ),
    Cue(
        "今後は",
        Force.LASTING,
        Phrase(r"(?:今後|以後|これから(?=[は、])|(?:次回|次|今度)(?:から|以降)|次回(?=は)|今後とも)(?![のもと])は?、?"),
        "今後はコミットする前にテストを実行してください。",
        becomes="",
        floats=True,
    ),
    Cue("二度と", Force.LASTING, Phrase("二度と"), "二度と main に直接プッシュしないで。", floats=True),
    Cue(
        "必ず",
        Force.HABIT,
        Phrase(
            r"(?<!非)常に|いつも(?![の通])|毎回|[たる]たびに?|る度に"
            r"|絶対に?(?=.{0,60}(?:ないで|ないこと|禁止))|(?:[はにら]|^)、?必ず"
        ),
        "コミットの前には必ずテストを実行して。",
        floats=True,
    ),
    Cue(
        "忘れずに",
        Force.REMINDER,
        Phrase("忘れずに|忘れないで|必ず|ようにして"),
        "リリースの前に忘れずにテストして。",
        floats=True,
    ),
    Cue(
        "やり方",
        Force.HINT,
        Phrase("ではなく|じゃなく|の代わりに|ないで|先に|前に|を使って"),
        "npm ではなく pnpm を使って。",
        floats=True,
    ),
)

_PRODUCT_BEHAVIOUR = Phrase(
    r"ユーザー?が|ボタン|表示(?:し|さ|する)|クリック|遷移|^(?!.*(?:とき|時|際)は).*(?:れる|なる|できる)ように"
    r"|ように(?:修正|変更|実装|改修)|起動時|(?:アプリ|画面|システム|ページ)が"
)

_VETOES = (
    Veto("question", Phrase(r"なぜ|どうして|なんで|(?<!ますか)(?<!くれる)[？?]"), "今後はテストも実行して？"),
    Veto(
        "for a while",
        Phrase(r"今回|今日[はだ]|今だけ|とりあえず|一旦|いったん|この(?:タスク|ファイル|セッション|作業)"),
        "このタスクでは常にステージングを使って。",
    ),
    Veto("pleasantry", Phrase(r"よろしく|気を[つ付]けて\W*$|と呼んで"), "今後は船長と呼んでください。"),
    Veto("what the product does", _PRODUCT_BEHAVIOUR, "ヘッダーを常に表示して。"),
)

JAPANESE = Language(
    name="Japanese",
    signs=Phrase("[ぁ-ヿ]"),
    cues=_CUES,
    vetoes=_VETOES,
    clause_break=Phrase(BREAK),
    lead_in=Phrase(r".{1,60}(?:とき|時|際|場合|[前後]|たら|なら|たび|は|ではなく|ずに?)に?は?、$"),
    aside=Phrase(r"、(?:今回は|とりあえず|ありがとう)"),
    opening=Phrase(r"(?:(?:あと|それと|それから|また|ちなみに|では|じゃあ|はい|でも)、|あと(?=[^で])|それと)+"),
    padding=Phrase(r"(?<=[てで])(?:ください|下さい)?ね$|(?<=[てで])(?:ください|下さい|もらえますか|くれますか)$"),
    order=Phrase(rf".*{_ORDER_ENDING}[ねよなや]?(?:$|: )"),
    norm=Phrase(
        r"(?:必要(?:です|がある|があります)|なければ(?:ならない|なりません)|べき(?:です)?|[使行]う|する|書く)$"
    ),
    loose_order=Phrase(r"(?!.*(?:私|僕|俺|予定|かも|になる)).*(?:[うくすつむる]|ない|で|に統一)$"),
    pointer=Phrase(r"(?:そう|それ|これ|こう|を|は|で|必ず|二度と|して|しないで|やって|やらないで|お願い(?:します)?)*"),
    vague=Phrase(r"(?:逆に|ちゃんと|別の(?:方法|やり方)で)(?:して|やって)"),
    conduct=Phrase(
        JARGON,
        r"テスト|コミット|コード|ブランチ|プッシュ|マージ|デプロイ|リリース|ドキュメント",
        r"依存|ログ(?!イン)|レビュー|確認|ビルド",
    ),
    work=Phrase("ファイル|関数|バージョン|スクリプト|コメント|回答|変数|命名|コマンド|マイグレーション"),
    recurring=Phrase("常に|いつも|毎回|たびに?|度に"),
    particular=Phrase("[こそあ](?:の(?!リポ|プロジェクト)|れ|こ)|さっき|先ほど|も忘れ|ついでに"),
    request=Phrase("たい(?:です)?|直して|修正|実装"),
    product=_PRODUCT_BEHAVIOUR,
    hearsay=Phrase(r"(?:書いてある|書かれてい\w+|言われ\w+|言ってい\w+|曰く)\W*$"),
    text_task=Phrase(r".{0,30}(?:翻訳|要約|英訳|和訳|校正|添削)して"),
    steps_heading="次の手順に従うこと：",
    full_stop="。",
)
