# Regular expressions match folded words with single spaces between them, unless they say otherwise.

# Words for a kind of document. Those on one line mean the same.
kinds:
  - agreements?|contracts?|perjanjian|kontrak
  - polic(y|ies)|kebijakan|peraturan
  - handbooks?|manuals?|guidelines?|buku panduan|panduan|pedoman
  - pric(e|ing) (sheets?|lists?)|rate cards?|daftar harga
  - terms (of|and) (service|use|conditions)|syarat dan ketentuan
  - code of conduct|kode etik
  - documents?|docs|pdfs?|dokumen

# What a question may start with, before a colon, to choose where it is answered.
in_documents: (in the )?documents?|(di )?dokumen
in_data: (in the |di )?data

# Openings that ask for records, if a thing of the data comes next.
records: >-
  which|what|list|show|find|give me|how many|number of|count|who are|are there|do we have|
  daftar|tampilkan|berapa|siapa saja|ada berapa|jumlah

# Openings that ask for records of anything in the plural.
listing: which|list|how many|number of|who are
# Words that ask what happened, and those that make the data's things one's own.
past: did (we|they|our)|have we|^(what|how \w+) (was|were)|^were
ours: our|we|kami|kita

# Words that ask for a rule, or a way to do something.
rule: >-
  ^(can|may|should|do|am|will) i|^how (do|can|should) (i|we|you)|^how to|^what (do|should|can) i|^what happens|must|shall|
  ^bagaimana cara|bolehkah|boleh|wajib|^apakah saya|^bisakah saya

# Openings of a follow-up, and words that point back.
follow_up: (and )?(what|how) about|and|also|dan|(lalu )?bagaimana dengan|kalau|lalu
pointer: it|its|that|this|they|them|those|these|itu|ini|tersebut|\w{3,}nya

# What may come before a figure, with what the instant planner is told in its place.
comparisons:
  over: over|above|past|beyond|exceeds?|exceeding|exceeded|(more|greater|higher|longer|later|larger) than
  under: under|below|(less|lower|shorter|fewer|smaller) than
  at least: at least
  at most: at most|within
  di atas: di atas|lebih dari|melebihi|melewati|lewat dari
  di bawah: di bawah|kurang dari
# What may end the words before a comparison, where no column is named.
copula: are|is|were|was|went|have gone|yang|sudah
# What ties a figure's name to its document.
source: >-
  (as )?((stated|set|given|specified|agreed|listed|allowed) )?(in|from|under|of|by)|according to|per|
  di dalam|di|dalam|pada|dari|menurut|sesuai

# Headings that suggest no question.
idle: >-
  purpose|scope|purpose (and|&) scope|introduction|overview|summary|contents|table of contents|definitions|background|recitals|
  pendahuluan|tujuan|ruang lingkup|daftar isi|ringkasan|definisi

# Powers of ten.
scales: {k: 3, thousand: 3, ribu: 3, m: 6, million: 6, juta: 6, billion: 9, miliar: 9,
  rb: 3, lakh: 5, mn: 6, jt: 6, crore: 7, bn: 9, milyar: 9, trillion: 12, triliun: 12}
units: {
  "%": percent, percent: percent, persen: percent, dollars: money, euros: money, rupiah: money, usd: money, idr: money, eur: money,
  day: day, days: day, hari: day, calendar day: day, calendar days: day,
  business day: business day, business days: business day, working day: business day, working days: business day,
  hari kerja: business day, hour: hour, hours: hour, jam: hour, week: week, weeks: week, minggu: week,
  month: month, months: month, bulan: month, year: year, years: year, tahun: year,
  unit: unit, units: unit, pcs: unit, buah: unit, cases: case, miles: mile, km: kilometre, kg: kilogram,
}
