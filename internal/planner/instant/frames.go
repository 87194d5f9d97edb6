package instant

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"assay/internal/answer/readas"
	"assay/internal/locale"
	"assay/internal/query"
)

// frames spares most offered questions a reading of their own, which together take longer than the answer. An offer is
// a frame, such as "Sales by month for … in …", with blanks. It passes unread once its frame and each of its blanks
// have been read in others.
type frames struct {
	mu   sync.Mutex
	kept *simplelru.LRU[memoKey, frame]
	// sound is false for a blank that may have spoilt a frame that otherwise reads well.
	sound *simplelru.LRU[blank, bool]
	// reading holds, for a blank that is being read, a channel that is closed when it has been.
	reading map[blank]chan struct{}
}

// offer is a question that was worded from a query.
type offer struct {
	frame  memoKey
	blanks []blank
}

// frame is what is known of one. With neither verdict, it has failed once, and its blanks then may be to blame.
type frame struct {
	passes, fails bool
	failedWith    []blank
}

// blank is a value, a period or a limit in an offer. A value may run into the words beside it, as "Pipe 12" does
// into "in 2025", so it is another blank between others.
type blank struct {
	kind, text, before, after string
	isValue                   bool
}

func newFrames() *frames {
	const mostFrames, mostBlanks = 1024, 4096
	f := &frames{reading: map[blank]chan struct{}{}}
	f.kept, _ = simplelru.NewLRU[memoKey, frame](mostFrames, nil) // these fail only on a size below one
	f.sound, _ = simplelru.NewLRU[blank, bool](mostBlanks, nil)
	return f
}

// recall tells whether an offer reads well, if that is known.
func (f *frames) recall(o offer) (ok, isKnown bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	known, _ := f.kept.Get(o.frame)
	if known.passes {
		ok = !slices.ContainsFunc(o.blanks, f.isDoubtful)
	}
	return ok, ok || known.fails
}

// claim waits while another offer is read for the same new blank, which may settle this one too.
func (f *frames) claim(o offer) (release func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	at := slices.IndexFunc(o.blanks, f.isDoubtful)
	if at < 0 {
		return func() {}
	}
	if done := f.reading[o.blanks[at]]; done != nil {
		f.mu.Unlock()
		defer f.mu.Lock()
		<-done
		return func() {}
	}
	done := make(chan struct{})
	f.reading[o.blanks[at]] = done
	return func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		delete(f.reading, o.blanks[at])
		close(done)
	}
}

func (f *frames) isDoubtful(b blank) bool {
	isSound, _ := f.sound.Get(b)
	return !isSound
}

// learn notes how an offer read.
func (f *frames) learn(o offer, ok bool) {
	key, blanks := o.frame, o.blanks
	f.mu.Lock()
	defer f.mu.Unlock()
	known, wasTried := f.kept.Get(key)
	switch {
	case ok:
		f.kept.Add(key, frame{passes: true})
		f.trustLocked(blanks)
	case known.passes:
		for _, b := range blanks {
			if f.isDoubtful(b) {
				f.sound.Add(b, false)
			}
		}
	default:
		// A stored value is far likelier to spoil a frame than a period is.
		suspects := blanks
		if at := slices.IndexFunc(blanks, func(b blank) bool { return !b.isValue }); at > 0 {
			suspects = blanks[:at]
		}
		isToBlame := func(b blank) bool { return f.isDoubtful(b) && (!wasTried || slices.Contains(known.failedWith, b)) }
		f.kept.Add(key, frame{fails: !slices.ContainsFunc(suspects, isToBlame), failedWith: suspects})
	}
}

// trust notes blanks that read well, unless they once did not.
func (f *frames) trust(blanks []blank) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.trustLocked(blanks)
}

func (f *frames) trustLocked(blanks []blank) {
	for _, b := range blanks {
		if !f.sound.Contains(b) {
			f.sound.Add(b, true)
		}
	}
}

// cutBlanks takes a query's values, periods and limit out of an offer, in that order. One that it does not say just once stays in.
func cutBlanks(text string, q query.Query, scope query.Scope, l locale.Language) offer {
	var cut []blank
	take := func(kind, phrase string, isValue bool) {
		before, after, found := cutOnce(text, phrase)
		if !found {
			return
		}
		b := blank{kind: kind, text: phrase, isValue: isValue}
		if isValue {
			b.before = before[strings.LastIndexByte(strings.TrimSpace(before), ' ')+1:]
			b.after, _, _ = strings.Cut(strings.TrimSpace(after), " ")
		}
		text, cut = before+"\x00"+kind+"\x00"+after, append(cut, b)
	}
	for _, f := range q.Filters {
		for _, v := range f.Values {
			if value, isText := v.(string); isText && f.Field != nil {
				take(f.Field.Table+"."+f.Field.Column, value, true)
			}
		}
	}
	for _, f := range q.Filters {
		if f.Period != nil {
			take("period", readas.New(q, scope, l).Period(*f.Period), false)
		}
	}
	if q.Limit > 1 {
		take("limit", strconv.Itoa(q.Limit), false)
	}
	return offer{memoKey{text, scope.Today.String(), l}, cut}
}

// cutOnce cuts a text around a phrase that it holds once, and as whole words.
func cutOnce(text, phrase string) (before, after string, found bool) {
	before, after, found = strings.Cut(text, phrase)
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	isInWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	return before, after, found && !isInWord(last) && !isInWord(next) && !strings.Contains(after, phrase)
}
