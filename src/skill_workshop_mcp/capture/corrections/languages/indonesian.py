"""Indonesian, formal and colloquial."""

from skill_workshop_mcp.capture.corrections.language import BREAK, JARGON, MEMORY_FILE, Cue, Force, Language, Veto
from skill_workshop_mcp.capture.corrections.phrase import Phrase, one_of, word

_YOU = r"(?:kamu|kau|anda|lu|lo|km)"
_I = r"(?:saya|aku|gue|gw|gua|sy)"
_NOT = r"(?:tidak|nggak|ngga|gak|ga|tak|gk)"
_DO_NOT = rf"(?:jangan|jgn|dilarang|{_NOT} (?:usah|boleh|perlu))"
_PLEASE = r"(?:tolong|tlg|mohon|harap|please|pls)"
_EACH_TIME = r"(?:(?:se)?tiap(?: kali)?)"
_CONDITION = (
    rf"(?:kalau|kalo|klo|jika|bila|apabila|ketika|saat|pas|sebelum|sblm|setelah|sesudah|habis|abis|{_EACH_TIME})"
)
_VERB = one_of(
    r"(?!makan|bukan|akan|bahkan|sedangkan|di|ter|ber|me)\w{3,}kan|(?!mungkin|ingin|kemarin|admin|login|di)\w{3,}in",
    r"pakai|pake|cek|periksa|tulis|buat|bikin|simpan|hapus|ubah|ganti|tambah|baca|tanya|minta|kasih|beri|kirim|taruh",
    r"catat|uji|tes|lihat|cari|pilih|hindari|ikuti|perbarui|perbaiki|jawab|balas|tunggu|buka|tutup|pasang|konfirmasi",
    r"bungkus|kunci|mulai dari|pisah|susun|hitung|ukur|rekam|cadang|salin|pindah|atur",
    r"verifikasi|validasi|kompres|lapor|bilang|update|commit|push|pull|merge",
    r"rebase|backup|run|test|deploy|format|build",
)

_CUES = (
    Cue(
        "catat sebagai aturan",
        Force.RULE,
        Phrase(
            r"\b(?:catat|simpan|ingat|jadikan|tambahkan|tambah|buat|bikin)(?: ini)?(?: sebagai)? "
            r"(?:aturan|alur kerja|workflow|kebiasaan|prosedur)(?: ini| baru| tetap)?(?: ya)?(?:\s?[:,]| bahwa\b|\W*$)",
            rf"\b(?:catat|tulis|tambah|simpan)(?:kan|in)?(?: ini)? (?:di|ke) {MEMORY_FILE}(?: bahwa\b)?",
            r"\b(?:aturan(?:nya| baru| tetap)|(?:ingat|catat)(?: ini| ya)?)\s?:",
        ),
        "Catat sebagai aturan: jalankan linter sebelum commit.",
        becomes="",
    ),
    Cue(
        "mulai sekarang",
        Force.LASTING,
        Phrase(
            word(
                r"(?:mulai|sejak) (?:dari )?(?:sekarang|skrg|saat ini|hari ini)(?: dan seterusnya)?",
                r"(?:untuk |buat )?(?:ke ?depan(?:nya)?|lain kali|besok-besok|^lain waktu)",
                r"(?:untuk |buat )?seterusnya",
                r"(?:untuk|buat) (?:selanjutnya|berikutnya)|next time",
            )
        ),
        "Lain kali cek log dulu sebelum ubah konfigurasi.",
        becomes="",
        floats=True,
    ),
    Cue(
        "jangan lagi",
        Force.HABIT,
        Phrase(r"\b(?:jangan|jgn) (?:pernah|sekali-kali|(?!lupa)\w.{0,100}\blagi)\b"),
        "Jangan pernah push langsung ke main.",
    ),
    Cue("selalu", Force.HABIT, Phrase(word(r"(?:harus |wajib )?selalu|biasakan|utamakan")), "Selalu pakai pnpm."),
    Cue(
        "setiap kali",
        Force.HABIT,
        Phrase(
            rf"\b(?:(?:se)?tiap (?:kali|{_YOU}|selesai|mau|habis|ada|n?g?ubah|[nt]ambah|bikin|buat|me\w+)"
            rf"|{_CONDITION} (?:diminta|disuruh|{_I} minta))\b"
        ),
        "Setiap kali menambah endpoint, perbarui dokumentasinya.",
        floats=True,
    ),
    Cue(
        "jangan lupa",
        Force.REMINDER,
        Phrase(
            r"\b(?:(?:jangan|jgn) lupa(?: untuk| buat)?|(?:ingat|inget|pastikan) (?:untuk|buat)|pastikan(?= selalu))\b"
        ),
        "Jangan lupa jalankan tes sebelum setiap rilis.",
        becomes="",
    ),
    Cue("pastikan", Force.REMINDER, Phrase(word("pastikan|pastiin")), "Pastikan tes lolos sebelum setiap commit."),
    Cue(
        "cara kerja",
        Force.HINT,
        Phrase(word(_DO_NOT, r"pakai|pake|gunakan|bukan|dulu|sebelum|setiap")),
        "Pakai pnpm, bukan npm.",
        floats=True,
    ),
)

_PRODUCT_BEHAVIOUR = Phrase(
    rf"\b{_CONDITION} (?:pengguna|user|pelanggan|tombol|halaman)\b|\bselalu tampil|\b(?:supaya|agar|biar) lain"
)

_VETOES = (
    Veto("question", Phrase(rf"^(?!.*\b(?:{_PLEASE}|bisa|ya|oke?)\b).*\?"), "Selalu pakai transaksi di sini?"),
    Veto(
        "for a while",
        Phrase(word(r"(?:kali|(?<!mulai )hari|file|tugas|sesi|task) ini|sementara|sekali ini|untuk sekarang")),
        "Untuk sementara selalu pakai database staging.",
    ),
    Veto(
        "put off",
        Phrase(r"\blain (?:kali|waktu) (?:saja|aja)\b|\b(?:lanjut\w*|sisanya|bahas)\b.{0,40}\blain (?:kali|waktu)"),
        "Lanjutkan sisanya lain kali.",
    ),
    Veto("how to address someone", Phrase(rf"\bpanggil {_I}\b"), "Mulai sekarang panggil saya kapten."),
    Veto("what the product does", _PRODUCT_BEHAVIOUR, "Setiap kali pengguna keluar, hapus keranjangnya."),
)

INDONESIAN = Language(
    name="Indonesian",
    signs=Phrase(
        word(
            r"jangan|jgn|selalu|(?:se)?tiap|kali|mulai|sekarang|ke ?depan\w*|seterusnya|untuk|sebelum|dulu|pakai|pake",
            r"tolong|ingat|catat|aturan\w*|kalau|kalo|yang|ini|di|ke|\w{3,}(?:kan|nya)|besok|bikin|benerin|jika|saat",
        )
    ),
    cues=_CUES,
    vetoes=_VETOES,
    clause_break=Phrase(BREAK, r" (?=(?:dan|tapi|terus) (?:selalu|jangan|lain kali|mulai|ke ?depan|pastikan|ingat))"),
    lead_in=Phrase(rf"(?:{_CONDITION}|untuk|di|{_DO_NOT}) "),
    aside=Phrase(rf"{BREAK}(?:tapi |dan )?(?:sekarang|untuk sekarang|makasih|terima kasih|tadi|{_I})\b"),
    opening=Phrase(
        rf"(?:(?:oke?|oh|ya|iya|eh|dan|tapi|terus|jadi|nah|btw|pokoknya|ingat(?=,| ya)|{_YOU}|{_PLEASE})\b[\s,]*)+"
    ),
    padding=Phrase(rf"\b{_PLEASE}\b", r"(?:,? (?:ya+|yah|dong|deh|oke?|makasih|terima kasih))+$"),
    order=Phrase(
        rf"(?:(?:{_CONDITION}|untuk|di) .{{1,160}}?(?<!\bsaya)(?<!\baku)(?<!\bakan)(?<!\bbisa)[ :](?:\d\. )?)?"
        rf"(?:(?:selalu|harus|wajib|langsung|cukup) )*(?:{_DO_NOT}|{_VERB}|(?:selalu|harus|wajib) me\w+)\b"
    ),
    norm=Phrase(rf"^(?!{_I}\b).*\b(?:harus|wajib|{_NOT} boleh|selalu (?:di\w+|pakai|pake))\b"),
    loose_order=Phrase(rf"(?!.*\b(?:{_I}|kita|kami|akan|bakal|mungkin|harga)\b)\w+ \w"),
    pointer=Phrase(r"(?:(?:jangan|selalu|pernah|lakukan|ulangi|diulangi?|begitu|gitu|begini|seperti|itu|ini|lagi) ?)*"),
    vague=Phrase(r"lakukan (?:yang )?(?:sebaliknya|dengan (?:cara lain|benar))"),
    conduct=Phrase(
        JARGON,
        r"\b(?:tes|uji|kode|rilis|migrasi|dokumentasi|dependensi|log|tanya|izin"
        r"|konfirmasi|cek|jalan[ki]|(?:se)?tiap kali)",
    ),
    work=Phrase(r"\b(?:query|kueri|file|berkas|fungsi|versi|tabel|database|endpoint|komentar|skrip|jawaban|variabel)"),
    recurring=Phrase(word(_EACH_TIME, "selalu")),
    particular=Phrase(word(r"(?<!repo )(?<!proyek )ini|itu|tadi|barusan|juga|sekarang")),
    request=Phrase(word(_PLEASE, rf"harusnya|seharusnya|{_I} (?:mau|ingin|butuh)")),
    product=_PRODUCT_BEHAVIOUR,
    hearsay=Phrase(r"\b(?:bilang|katanya|berkata|tertulis|menulis|tulisannya|isinya|berbunyi|pesannya)\W*$"),
    text_task=Phrase(r"(?:terjemah|ringkas|rangkum)(?:kan|in)?\b"),
    steps_heading="Ikuti langkah-langkah ini:",
)
