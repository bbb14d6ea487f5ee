"""Chinese, in simplified and traditional characters."""

from skill_workshop_mcp.capture.corrections.language import BREAK, JARGON, MEMORY_FILE, Cue, Force, Language, Veto
from skill_workshop_mcp.capture.corrections.phrase import Phrase, one_of

_HAN = r"[\u4e00-\u9fff]"
# After a verb, "以后" and "往后" mean "after" and "backwards".
_CLAUSE_START = rf"(?:(?<!{_HAN})(?<![a-z0-9`])(?<![a-z0-9`] )|(?<=[你请請那是但且外住得有望烦们們]))"
_MUST = r"(?:必[须須]|[务務]必|一定要|一律|[统統]一|都要|都得|禁止|不[要准许許得能]|[别別])"
_VERB = one_of(
    r"[要先用把跑写寫加改删刪查看问問做放给給按]|[运運执執]行|[检檢]查|更新|提交|[确確][认認保]|使用|[备備]份|添加",
    r"回[复復答]|告[诉訴]|保[持存]|[记記][录錄]|同步|避免|[优優]先|[测測][试試]|[验驗][证證]|附上|[带帶]上|通知",
)

_CUES = (
    Cue(
        "记住",
        Force.LASTING,
        Phrase(
            r"[记記](?:住|下[来來]?)(?:[这這](?:一?[点點]|[条條个個](?:[规規][则則])?))?(?:[：:，,]|\W*$)",
            r"(?:[添增]?加|新增|[记記])一?[条條个個][规規][则則矩][：:，,]|新?[规規][则則矩][：:]",
            r"把(?:[这這][个個条條]?|它)(?:保存|存|[记記][录錄]?)[为為成](?:[规規][则則]|工作流程?|流程)",
            rf"(?:在|[写寫加][到进進入]) ?{MEMORY_FILE} ?(?:[里裡中](?:加上|[写寫]上|[记記]下))?(?:[：:，,]|\W*$)",
        ),
        "记住：提交之前先跑单元测试。",
        becomes="",
    ),
    Cue(
        "以后",
        Force.LASTING,
        Phrase(
            r"[从從](?:[现現]在|今天|今)(?:[开開]始|起|以[后後]|往[后後])[，,]?",
            rf"{_CLAUSE_START}(?:[以今往日][后後]|下一?次|下回)(?!的)[，,]?",
        ),
        "以后改完接口要同步更新文档。",
        becomes="",
        floats=True,
    ),
    Cue(
        "不要再",
        Force.HABIT,
        Phrase(
            r"(?:不要|[别別]|不[许許准])再|再也(?:不要|[别別])|(?:永[远遠]|[绝絕][对對]|千[万萬])(?:不要|不能|[别別])"
        ),
        "永远不要直接推送到 main 分支。",
    ),
    Cue(
        "每次",
        Force.HABIT,
        Phrase(r"每一?次|每[当當]你|凡是|一律|始[终終]|任何[时時]候|永[远遠]|[总總]是(?=先|使?用|要)"),
        "每次提交前都要跑测试。",
        floats=True,
    ),
    Cue(
        "记得",
        Force.REMINDER,
        Phrase(r"(?<!我)[记記]得|(?:[别別]|不要)忘[了记記]"),
        "记得在提交前跑测试。",
        becomes="",
        floats=True,
    ),
    Cue(
        "做法",
        Force.HINT,
        Phrase(rf"{_MUST}|而不是|先|^[请請]?使?用"),
        "用 pnpm，不要用 npm。",
        floats=True,
    ),
)

_PRODUCT_BEHAVIOUR = Phrase(
    r"(?:^|[，,当當次果让讓给給示后後])用[户戶]|[页頁]面(?:都|要|[应應])|按[钮鈕]|[弹彈][窗出]|[显顯]示|跳[转轉]"
    r"|[让讓](?![你我]).{1,12}(?:每次|始[终終]|永[远遠])|改成.{0,12}每次|[点點][击擊]"
)

_VETOES = (
    Veto(
        "question",
        Phrase(r"^(?!.*(?:能不能|可以|[请請]|好[吗嗎])).*(?:[？?]|[吗嗎呢]\W*$)|[为為]什[么麼]|怎[么麼]|是不是|要不要"),
        "以后都要用这个写法吗？",
    ),
    Veto(
        "for a while",
        Phrase(r"[这這]一?次|[暂暫][时時]|(?<![从從])今天|本次|[这這][个個](?:任[务務]|文件|[会會][话話])"),
        "这个任务里每次都要用测试库。",
    ),
    Veto(
        "put off or foreseen",
        Phrase(
            r"(?:[后後]|次|空)再(?:[说說做改弄聊看加处處])|(?:[后後]|次)[继繼][续續]"
            r"|可能|也[许許]|[会會](?![话話议議])|方便以|以便"
        ),
        "以后再改文档。",
    ),
    Veto(
        "about the speaker",
        Phrase(r"(?:^|[后後次])我(?![们們让讓说說问問叫]|要你|希望)|叫我"),
        "下次我先把日志发给你。",
    ),
    Veto("what the product does", _PRODUCT_BEHAVIOUR, "每次用户登录都要记录时间。"),
    Veto(
        "what goes wrong",
        Phrase(
            rf"^(?!.*(?:{_MUST}|[请請先]|[记記]得)).*(?:都|[总總]是|就).{{0,8}}"
            r"(?:[报報出][错錯]|失[败敗]|崩|卡|很|忘|[没沒不])"
        ),
        "每次跑测试都报错。",
    ),
)

CHINESE = Language(
    name="Chinese",
    signs=Phrase(rf"^(?!.*[ぁ-ヿ]).*{_HAN}"),
    cues=_CUES,
    vetoes=_VETOES,
    clause_break=Phrase(BREAK, rf",|(?<={_HAN}) (?={_HAN})"),
    lead_in=Phrase(r"如果|每次|[当當]|不要|[别別]|.{1,40}(?:[时時前后後]|[时時]候|的[话話])\W*$"),
    aside=Phrase(r"[，,；](?:[现現]在|[这這]次|[谢謝][谢謝]|[刚剛]才|我(?!们|們))"),
    opening=Phrase(
        r"(?:(?:好的?(?=[，,])|另外|[还還]有|[对對]了|那[么麼]?(?![个個些])|但是?|而且"
        r"|[请請](?!求)|麻[烦煩]|我希望|你|都(?=[用要]))[，, ]?)+"
    ),
    padding=Phrase(r"[，,]?(?:[谢謝][谢謝]|好[吗嗎]|[吧啊哦哈呀])$"),
    order=Phrase(rf".{{0,80}}?(?:{_MUST}|{_VERB})"),
    norm=Phrase(r"需要|[应應][该該当當]"),
    loose_order=Phrase(r"[^我]*(?:都|全部|所有|只)"),
    pointer=Phrase(r"(?:不要|[别別]|再|都|要|就|按|[这這那][样樣么麼个個]|做|干|了|注意)*"),
    vague=Phrase(r"(?:反[过過][来來]|[换換][个個种種]方[式法]|好好)做?"),
    conduct=Phrase(
        JARGON,
        r"[测測][试試]|提交|代[码碼]|分支|文[档檔]|部署|[发發]布|[迁遷]移|依[赖賴]|日[志誌]|注[释釋]|[备備]份|[问問]我",
    ),
    work=Phrase(r"接口|函[数數]|文件|版本|[脚腳]本|[数數][据據][库庫]|[变變]量|命名|回[答复復]|命令"),
    recurring=Phrase(r"每一?次|每[当當]|一律|始[终終]"),
    particular=Phrase(r"[这這那](?![个個]?(?:[项項]目|[仓倉][库庫]))|[刚剛]才|也|[顺順]便|[现現]在"),
    request=Phrase(r"[帮幫]我|一下|修|[实實][现現]|我想|我要"),
    product=_PRODUCT_BEHAVIOUR,
    hearsay=Phrase(r"(?:[说說]|[写寫][着著道]|提示|提到)\W*$"),
    text_task=Phrase(r"(?:[帮幫]我)?(?:翻[译譯]|[总總][结結]|[润潤]色)|把.{1,20}翻[译譯]"),
    steps_heading="按以下步骤操作：",
    full_stop="。",
)
