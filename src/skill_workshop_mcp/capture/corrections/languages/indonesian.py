"""Indonesian, formal and colloquial."""

from skill_workshop_mcp.capture.corrections.language import BREAK, MEMORY_FILE, Language, word
from skill_workshop_mcp.text.patterns import either

_I = r"(?:saya|aku|gue|gw|gua)"
_DO_NOT = r"(?:jangan|jgn|dilarang|(?:tidak|nggak|gak|ga) (?:usah|boleh|perlu))"
_SCOPE = r"(?:kalau|kalo|jika|bila|ketika|saat|pas|sebelum|setelah|sesudah|habis|(?:se)?tiap|untuk|di|khusus)\b"
_VERB = either(
    r"(?!makan|bukan|akan|bahkan|sedangkan|di|ter|ber|me)\w{3,}kan|(?!mungkin|ingin|kemarin|admin|login|di)\w{3,}in",
    r"pakai|pake|cek|periksa|tulis|buat|bikin|simpan|hapus|ubah|ganti|tambah|baca|tanya|minta|kasih|beri|kirim|taruh",
    r"catat|uji|tes|lihat|cari|hindari|ikuti|perbarui|jawab|tunggu|update|commit|push|backup|run|test",
)
_PERSONAL = rf"\b(?:di|untuk) semua (?:proyek|project|repo)(?: ?ku| {_I})"

INDONESIAN = Language(
    signs=word(
        r"jangan|jgn|selalu|(?:se)?tiap|kali|mulai|sekarang|ke ?depan\w*|seterusnya|untuk|sebelum|dulu|pakai|pake",
        r"tolong|ingat|catat|aturan\w*|kalau|kalo|yang|ini|di|ke|\w{3,}(?:kan|nya)|bikin|jika|saat|kecuali",
    ),
    lasting=either(
        r"\b(mulai (?:dari )?(?:sekarang|skrg|hari ini)|(?:untuk |buat )?(?:ke ?depan(?:nya)?|lain kali|seterusnya)"
        r"|(?:untuk|buat) (?:selanjutnya|berikutnya)|next time)\b",
        rf"^((?:catat|simpan|jadikan)(?: ini)? (?:(?:sebagai )?aturan|di {MEMORY_FILE})"
        rf"|(?:aturan baru|ingat|catat)(?: ya)?:)",
        _PERSONAL,
    ),
    habit=word(
        r"selalu|biasakan|utamakan|(?:jangan|jgn) (?:pernah|(?!lupa)\w.{0,100}\blagi)",
        r"(?:se)?tiap (?:kali|kamu|selesai|mau|habis|ada|bikin|buat|me\w+)|(?:kalau|kalo|jika) diminta",
    ),
    reminder=word(r"(?:jangan|jgn) lupa|ing[ae]t (?:untuk|buat)|pastikan"),
    filler=word(r"oke?|oh|ya|iya|eh|dan|tapi|terus|jadi|nah|btw|pokoknya|tolong|mohon|harap|please|pls"),
    clause_break=either(BREAK, r" (?=(?:dan|tapi|terus) (?:selalu|jangan|lain kali|mulai|ke ?depan|pastikan))"),
    order=(
        rf"(?:{_SCOPE} .{{1,160}}?(?<!\bsaya)(?<!\baku)(?<!\bakan)(?<!\bbisa) )?(?:kamu )?"
        rf"(?:(?:selalu|harus|wajib|langsung|cukup) )*(?:{_DO_NOT}|{_VERB}|(?:selalu|harus|wajib) me\w+)\b"
    ),
    norm=rf"(?!.*\b(?:{_I}|kita|kami|akan|bakal|mungkin|harga)\b)\w+ \w",
    no_rule=either(
        r"^(?!.*\b(?:tolong|bisa|ya|oke?)\b).*\?|\blain kali s?aja\b|\b(?:lanjut\w*|sisanya|bahas)\b.{0,40}\blain kali",
        rf"\b(?:kalau|kalo|saat|kali|tiap) (?:pengguna|user|pelanggan|tombol|halaman)\b|\bselalu tampil"
        rf"|\bsampai (?:ketemu|jumpa)|\bpanggil {_I}\b",
    ),
    temporary=word(r"(?:kali|(?<!mulai )hari|minggu|tugas|sesi|task|saat) ini|sementara|untuk sekarang"),
    unsaid=word(r"(?<!repo )(?<!proyek )ini|itu|tadi|barusan|begitu|gitu|begini|sebaliknya|seperti sebelumnya"),
    taken_back=word(r"lupakan|(?:nggak|gak|ga|tidak) jadi|maksud(?:nya| saya|ku)|batal\w*|ralat|hapus aturan\w*"),
    scope=_SCOPE,
    limit=word(r"kecuali|hanya|cuma|asal(?:kan)?|selama|^tapi|^bukan|tidak berlaku"),
    aside=rf"(?:sekarang|makasih|terima kasih|tadi|{_I}|benerin|perbaiki)\b",
    conduct=r"\b(?:tes|uji|kode|rilis|migrasi|dokumentasi|dependensi|log|tanya|izin|konfirmasi|cek|jalan[ki])",
    recurring=word("(?:se)?tiap|selalu"),
    request=word(rf"tolong|(?:se)?harusnya|{_I} (?:mau|ingin|butuh)|juga"),
    personal=_PERSONAL,
    hearsay=r"\b(?:bilang|katanya|berkata|tertulis|menulis|isinya|pesannya)\W*$",
    text_task=r"(?:terjemah|ringkas|rangkum)(?:kan|in)?\b",
    sequel=word(_DO_NOT, "pakai|gantinya|lalu"),
    sign_off=r",? \b(?:ya+|yah|dong|deh|oke?|makasih|terima kasih)",
)
