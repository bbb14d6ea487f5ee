"""Thai, which has no full stop and no spaces between words: a space ends a clause or a sentence."""

from skill_workshop_mcp.capture.corrections.language import BREAK, JARGON, MEMORY_FILE, Cue, Force, Language, Veto
from skill_workshop_mcp.capture.corrections.phrase import Phrase, one_of

_THAI = r"[\u0e01-\u0e4e]"
_PARTICLE = r"(?:นะ|ครับ|คับ|ค่ะ|คะ|จ้ะ|จ้า|ด้วย|หน่อย)"
_I = r"(?:ผม|ฉัน|หนู|ดิฉัน)"
_DO_NOT = r"(?:อย่า(?!ง)|ห้าม|ไม่ต้อง)"
_CONDITION = r"(?:ถ้า|หาก|เมื่อ(?!กี้|วาน)|เวลา|ก่อน|หลัง|ทุกครั้ง|ตอน(?!นี้))"
_VERB = one_of(
    r"ให้|ต้อง|ควร|ใช้|รัน|ตรวจ|เช็[คก]|เขียน|ถาม|บอก|แจ้ง|ตอบ|อั[ปพ]เด[ตท]|สำรอง|ทดสอบ|เพิ่ม|ใส่|ลบ|แก้|สร้าง|บันทึก",
    r"อ่าน|ดู|ทำ(?!ไม)|แนบ|สรุป|เก็บ|แยก|ตั้ง|เปลี่ยน|commit|push|run|test|backup",
)

_CUES = (
    Cue(
        "จำไว้",
        Force.LASTING,
        Phrase(
            rf"จำ(?:เอา)?ไว้(?:เลย)?{_PARTICLE}*(?: ?ว่า|:| |$)",
            r"(?:บันทึก|จด|เพิ่ม|ตั้ง)(?:ไว้)?(?:เป็น)?กฎ(?:ใหม่)?(?: ?ว่า|:)|กฎใหม่:?",
            rf"(?:บันทึก|จด|เพิ่ม|เขียน)(?:ไว้|ลง)?ใน ?{MEMORY_FILE}(?: ?ว่า)?",
        ),
        "จำไว้ว่าต้องรันเทสต์ก่อน commit",
        becomes="",
    ),
    Cue(
        "ต่อไปนี้",
        Force.LASTING,
        Phrase(
            r"(?:ตั้งแต่|นับจาก|ต่อจาก|จาก)(?:นี้|ตอนนี้|วันนี้)(?:เป็นต้นไป|ไป)?|(?:ครั้ง|คราว|รอบ)(?:หน้า|ต่อไป|ถัดไป|หลัง)",
            rf"(?<!{_THAI})(?:ต่อไปนี้|ต่อไป(?= ?(?:ให้|ห้าม|อย่า|ต้อง|ถ้า|เวลา|เขียน|ใช้))|ทีหลัง|ในอนาคต)",
        ),
        "ต่อไปนี้ให้รันเทสต์ก่อน commit นะ",
        becomes="",
        floats=True,
    ),
    Cue(
        "ห้ามเด็ดขาด",
        Force.HABIT,
        Phrase(rf"{_DO_NOT}(?!ลืม).{{1,100}}(?:อีก|เด็ดขาด)"),
        "ห้าม push เข้า main เด็ดขาด",
    ),
    Cue("ทุกครั้ง", Force.HABIT, Phrase("ทุกครั้ง|เสมอ"), "ให้สำรองฐานข้อมูลก่อนรัน migration เสมอ", floats=True),
    Cue("อย่าลืม", Force.REMINDER, Phrase("อย่าลืม"), "อย่าลืมรันเทสต์ก่อน push", becomes=""),
    Cue("วิธีทำงาน", Force.HINT, Phrase(rf"{_DO_NOT}|แทน|ก่อน|ไม่ใช่"), "ใช้ pnpm แทน npm", floats=True),
)

_PRODUCT_BEHAVIOUR = Phrase("ทำให้(?:แอป|ระบบ|เว็บ|หน้า|มัน)|แจ้งเตือน|ผู้ใช้|ลูกค้า|ปุ่ม|แสดง(?!ให้| ?diff)|หน้าจอ(?:ต้อง|ควร)")

_VETOES = (
    Veto(
        "question",
        Phrase(rf"ทำไม(?!่)|(?<!ได้)(?:ไหม|มั้ย)|(?:หรือเปล่า|หรือไม่|เหรอ|ยังไง|อย่างไร|อะไร){_PARTICLE}*\W*$"),
        "ต้องรันเทสต์ทุกครั้งไหม",
    ),
    Veto(
        "for a while",
        Phrase("(?:ครั้ง|คราว|รอบ|งาน|ไฟล์)นี้|ชั่วคราว|(?<!ตั้งแต่)วันนี้"),
        "งานนี้ให้ใช้ staging เสมอ",
    ),
    Veto("put off", Phrase("ค่อย(?:ทำ|ว่า|คุย|มา|แก้)|ไว้(?:ครั้ง|คราว|รอบ)|ต่อ(?:ครั้ง|คราว)หน้า"), "ทำต่อครั้งหน้า"),
    Veto("about the speaker", Phrase(rf"{_I}จะ|เรียก{_I}"), "ต่อไปนี้ให้เรียกผมว่ากัปตัน"),
    Veto("what the product does", _PRODUCT_BEHAVIOUR, "ทุกครั้งที่ผู้ใช้ออกจากระบบ ให้ลบตะกร้า"),
    Veto(
        "what goes wrong",
        Phrase(rf"^(?!.*(?:ให้|ต้อง|{_DO_NOT})).*(?:พัง|ค้าง|ช้า|ล่ม|ไม่ผ่าน|ไม่ได้|error)"),
        "รันเทสต์แล้วค้างทุกครั้ง",
    ),
)

THAI = Language(
    name="Thai",
    signs=Phrase(_THAI),
    cues=_CUES,
    vetoes=_VETOES,
    clause_break=Phrase(BREAK, rf"(?<={_THAI}) (?={_THAI})", r" (?=ต่อไป|ครั้งหน้า|คราวหน้า|จากนี้|อย่าลืม|แล้วก็|แล้วครั้ง)"),
    lead_in=Phrase(_CONDITION, _DO_NOT),
    aside=Phrase(r" (?:ส่วน)?(?:ตอนนี้|ขอบคุณ|เมื่อกี้)", r"(?<=นะ) |(?<=ครับ) |(?<=ค่ะ) |(?<=คะ) "),
    opening=Phrase(r"(?:(?:โอเค|แล้ว(?:ก็)?|และ|แต่|อ้อ|ช่วย|กรุณา|โปรด|รบกวน|ขอ(?=ให้)|คุณ(?!ภาพ)) ?)+"),
    padding=Phrase(rf"(?: ?{_PARTICLE})+$"),
    order=Phrase(rf"(?:{_CONDITION}.{{1,160}}?(?:(?=ให้|ต้อง|ช่วย|{_DO_NOT})|[ :](?:\d\. )?))?(?:ช่วย|{_DO_NOT}|{_VERB})"),
    norm=Phrase("ต้อง|ควร|ห้าม"),
    loose_order=Phrase(rf"(?!.*(?:{_I}|จะ|อาจ|คง))."),
    pointer=Phrase(rf"(?:{_DO_NOT}|ให้|ทำ|แบบ|อย่าง|นี้|นั้น|อีก|เสมอ|ทุกครั้ง| )*"),
    conduct=Phrase(JARGON, "เทส|ทดสอบ|โค้ด|คอมมิ[ตท]|เอกสาร|สำรอง|ถาม|ตรวจ|รัน|ทุกครั้งที่"),
    work=Phrase("ไฟล์|ฟังก์ชัน|เวอร์ชัน|สคริปต์|ฐานข้อมูล|คอมเมนต์|คำสั่ง|ตัวแปร"),
    recurring=Phrase("ทุกครั้ง|เสมอ"),
    particular=Phrase("(?<!โปรเจกต์)(?<!repo )นี้|นั้น|เมื่อกี้"),
    request=Phrase("ช่วย|หน่อย|อยาก"),
    product=_PRODUCT_BEHAVIOUR,
    hearsay=Phrase(r"(?:บอก|เขียน(?:ไว้)?|พูด|แจ้ง)ว่า\W*$"),
    text_task=Phrase("แปล(?!ง|ก)|สรุป(?:บทความ|ข้อความ)"),
    steps_heading="ทำตามขั้นตอนนี้:",
    full_stop="",
)
