# Words that matching treats specially, in English and Indonesian. The lists are short on purpose:
# a word that is wrongly ignored serves a plan for another question.

# These say nothing, wherever they stand.
padding: [the, our, please, tolong, mohon, dong, sih, kita, kami]

# These say nothing at the start of a question.
opening: [what is, what are, what was, what were, whats, show me, show, tell me, give me, can you, could you,
  tampilkan, tunjukkan, coba]

# These say nothing before a period: "in 2023" and "last year" fill the same slot.
before_period: [in, during, for, on, di, pada, selama, dalam, untuk]

# These count time from today, so a plan's fixed dates may rest on the day that it was made.
from_today: [ago, now, today, current, currently, recent, recently, lately, latest, last, past, next, upcoming,
  so far, to date, still, yet, overdue, days, weeks, months, years, age, old,
  lalu, sekarang, kini, ini, terakhir, terbaru, depan, masih, belum, hari, minggu, umur, usia]

# These lean on an earlier turn.
leaning: [what about, how about, same, instead, it, them, they, their, those, these,
  bagaimana dengan, gimana dengan, kalau, itu, tersebut, mereka, tadi]

# So do these, at the start of a question.
leaning_start: [and, but, now, only, just, then, also, by, for, in, dan, tapi, hanya, lalu, terus, per, untuk, di]
