package teach

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"

	"assay/internal/answer"
	"assay/internal/locale"
	"assay/internal/planner"
	"assay/internal/planner/instant/lex"
)

// The most words in a taught phrase, and characters in it and in the name of its meaning.
const longestPhrase, longestText = 4, 300

// reply is what a user says about a word. After a colon, it may go on with the question to answer.
type reply struct {
	language       locale.Language
	word, question string
	// meanings holds all that fit what was named.
	named    string
	meanings []Meaning
	rejects  bool
}

type cue struct {
	language locale.Language
	*regexp.Regexp
}

// cues reads the forms of a reply from the messages, so that a language needs no code.
var cues = sync.OnceValue(func() (all []cue) {
	slots := strings.NewReplacer("<word>", `["“'‘]?(?P<word>[^:"“”]+?)["”'’]?`, "<meaning>", `(?P<meaning>.+)`,
		"<question>", `[.!]?(?::\s*(?P<question>.*))?`, " ", `\s+`)
	for _, l := range locale.Languages {
		for _, form := range []string{"none", "nothing", "means"} {
			all = append(all, cue{l, regexp.MustCompile(`(?is)^` + slots.Replace(l.Template("teach.cue."+form)) + `$`)})
		}
	}
	return all
})

func (p Planner) replyIn(text string) (reply, bool) {
	for _, c := range cues() {
		match := c.FindStringSubmatch(text)
		if match == nil {
			continue
		}
		part := func(name string) string {
			if at := c.SubexpIndex(name); at >= 0 {
				return strings.TrimSpace(match[at])
			}
			return ""
		}
		r := reply{language: c.language, word: locale.OneLine(part("word")), question: part("question"), rejects: c.SubexpIndex("word") < 0}
		if n := lex.Length(r.word); !r.rejects && (n == 0 || n > longestPhrase || len(r.word) > longestText) {
			continue
		}
		if r.meanings = []Meaning{{Kind: Nothing}}; c.SubexpIndex("meaning") >= 0 {
			r.named, r.meanings, r.question = p.meantBy(part("meaning"))
		}
		// "Sales means by region" is a question about averages.
		return r, r.rejects || len(r.meanings) > 0 || len(p.Scan(r.word, c.language).Readings(1)) == 0
	}
	return reply{}, false
}

// meantBy splits a meaning from the question after it. A stored value may hold a colon of its own.
func (p Planner) meantBy(text string) (named string, meanings []Meaning, question string) {
	const mostColons = 4
	parts := strings.SplitN(text, ":", mostColons+1)
	for i := range parts {
		if named = strings.TrimSpace(strings.Join(parts[:i+1], ":")); len(named) > longestText {
			break
		}
		if meanings = p.named(named); len(meanings) == 0 {
			meanings = p.named(strings.Trim(named, `"“”'.!`))
		}
		if len(meanings) > 0 {
			return named, meanings, strings.TrimSpace(strings.Join(parts[i+1:], ":"))
		}
	}
	return strings.Trim(parts[0], `"“”'.! `), nil, ""
}

// pending returns the question that a reply is about: the latest of those that just went unanswered.
func (p Planner) pending(recent []planner.Turn) string {
	for _, t := range slices.Backward(recent) {
		if t.Answer.Status == answer.Answered {
			break
		}
		question := cmp.Or(t.Decision.Restated, t.Question)
		if r, ok := p.replyIn(question); ok {
			question = r.question
		}
		if question != "" {
			return question
		}
	}
	return ""
}

// take answers a reply. The word is kept only once the decision is the turn's last.
func (p Planner) take(ctx context.Context, r planner.Request, said reply) (planner.Decision, error) {
	refuse := func(reason locale.Message) (planner.Decision, error) {
		return planner.Decision{Intent: planner.Refused, Language: said.language, Reason: reason}, nil
	}
	r.Question = cmp.Or(said.question, p.pending(r.Recent))
	plain, err := p.Planner.Decide(ctx, r)
	isBlocking := fills(said.word, plain.Unknown)
	switch {
	case err != nil:
		return planner.Decision{}, err
	case said.rejects && len(plain.Unknown) > 0:
		return refuse(locale.M("teach.rejected", "reason", plain.Reason))
	case !isBlocking && said.question != "":
		// The word has become a synonym since it was asked about.
		plain, _, err = p.read(ctx, r)
		return plain, err
	case said.rejects:
		return planner.Decision{Language: said.language, Reason: locale.M("instant.nothing_asked")}, nil
	case len(said.meanings) == 0:
		return planner.Decision{Language: said.language, Reason: locale.M("instant.unknown", "words", "“"+said.named+"”")}, nil
	case !isBlocking && len(p.Scan(said.word, said.language).Unknown()) == 0:
		return planner.Decision{Language: said.language, Reason: locale.M("teach.taken", "word", said.word)}, nil
	case !isBlocking:
		r.Question = ""
	}
	if len(said.meanings) > 1 {
		return p.clarify(said.language, said.word, r.Question, said.meanings[:min(len(said.meanings), mostChoices)]), nil
	}
	w := Word{Text: said.word, Meaning: said.meanings[0]}
	if sense, _ := p.senseOf(w); PassesOff(w.Text, sense.Thing, sense.Value) {
		return refuse(p.tell("teach.differs", w))
	}
	return p.learn(ctx, r, w, said.language)
}

func (p Planner) learn(ctx context.Context, r planner.Request, w Word, l locale.Language) (d planner.Decision, err error) {
	noted := p.tell("teach.noted", w)
	if r.Question == "" {
		d = planner.Decision{Intent: planner.Conversation, Language: l, Prose: answer.Prose{Text: locale.Printable(l.Say(noted))}}
	} else if d, _, err = p.read(ctx, r, w); err != nil {
		return d, err
	}
	if d.Intent == planner.Declined {
		d.Intent, d.Reason = planner.Refused, locale.M("teach.noted.but", "noted", noted, "reason", d.Reason)
	}
	d.Restated = r.Question
	d.Learn = func(ctx context.Context) error { return p.Glossary.keep(ctx, p.Source, w) }
	return d, nil
}
