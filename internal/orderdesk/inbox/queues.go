package inbox

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"assay/internal/auth"
	"assay/internal/exhibit"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/problem"
	"assay/internal/words"
)

const queuesDescription = `What waits in Assay's own inbox of work items (orders and requests), with whom, and for how long. ` +
	`It lists the items, longest wait first, or with "by" counts them. It knows nothing of the user's tables.`

const queuesArguments = `{"type":"object","additionalProperties":false,"properties":{
"by":{"enum":["assignee","label","intake"]},
"state":{"enum":["open","set_aside"],"description":"open by default"},
"assignee":{"type":"string","description":"a member's name, me, or nobody"},
"label":{"type":"string"},
"intake":{"enum":["email","upload","clone","voice","zendesk","sms","api"]},
"days":{"type":"number","description":"only items that have waited longer"},
"hours":{"type":"number","description":"only items that have waited longer"}}}`

// queueQuestion is the tool's arguments. A cue gives its numbers as text.
type queueQuestion struct {
	By, Assignee, Label string
	State               State
	Intake              Intake
	Days, Hours         json.Number
}

// inquiry is one call of the tool.
type inquiry struct {
	*Service
	locale.Language
	caller auth.Caller
	// sources are those whose items are counted.
	sources []string
	// reading gathers the parts of read_as.
	reading []locale.Message
}

// queuesTool counts only the items of the sources that the turn opened. The answer is closed to whoever may not
// use those of its items, so it tells nobody of an item that they could not open.
func (s *Service) queuesTool(caller auth.Caller, opened []string) plan.Tool {
	return plan.Tool{Description: queuesDescription, Arguments: json.RawMessage(queuesArguments),
		Run: func(ctx context.Context, r *plan.Reader, arguments json.RawMessage) (*exhibit.Exhibit, error) {
			in := &inquiry{Service: s, Language: r.Language, caller: caller, sources: []string{""}}
			for _, source := range opened {
				if slices.Contains(r.Access.Sources, source) {
					in.sources = append(in.sources, source)
				}
			}
			var q queueQuestion
			decoder := json.NewDecoder(bytes.NewReader(arguments))
			if decoder.DisallowUnknownFields(); len(arguments) > 0 && decoder.Decode(&q) != nil {
				return nil, in.refuse("unread")
			}
			return in.answer(ctx, q)
		}}
}

func (in *inquiry) answer(ctx context.Context, q queueQuestion) (*exhibit.Exhibit, error) {
	usable, err := in.sourcesOf(ctx, in.caller)
	if err != nil {
		return nil, err
	}
	f, err := in.filterOf(ctx, q)
	wait, waitErr := in.leastWait(q)
	if err = cmp.Or(err, waitErr); err != nil {
		return nil, err
	}
	v := view{Language: in.Language, zone: in.caller.Zone, now: in.config.Now(), state: f.State}
	selection := selectionOf(in.caller.Organization, usable)
	if selection.narrow(in.caller, f); wait > 0 {
		selection.where("i.received_at < ?", v.now.Add(-wait).UnixMicro())
	}
	all, err := in.items(ctx, selection, noBody, oldestFirst)
	if err != nil {
		return nil, err
	}
	matching := len(all)
	v.items = slices.DeleteFunc(all, func(i Item) bool { return !slices.Contains(in.sources, i.SourceID) })
	e := v.queue(q.By, in.reading)
	if e.Opened = sourcesOfItems(v.items...); len(v.items) < matching {
		e.Warnings = append(e.Warnings, in.Template("inbox.queue.other_sources"))
	}
	return e, nil
}

// sourcesOfItems is never nil, which would leave an answer resting on every open source.
func sourcesOfItems(items ...Item) []string {
	ids := []string{}
	for _, item := range items {
		if item.SourceID != "" && !slices.Contains(ids, item.SourceID) {
			ids = append(ids, item.SourceID)
		}
	}
	return ids
}

func (in *inquiry) filterOf(ctx context.Context, q queueQuestion) (f Filter, err error) {
	f = Filter{State: cmp.Or(q.State, Open), Intake: Intake(strings.ReplaceAll(string(q.Intake), "-", ""))}
	if f.State != Open && f.State != SetAside || f.Intake != "" && !slices.Contains(Intakes, f.Intake) ||
		!slices.Contains([]string{"", "assignee", "label", "intake"}, q.By) {
		return f, in.refuse("unread")
	}
	in.read("inbox.read." + string(f.State))
	if f.Intake != "" {
		in.read("inbox.read.intake", "intake", in.Template("inbox.intake."+string(f.Intake)))
	}
	if q.Assignee != "" {
		f.Assignee, err = in.assignee(ctx, q.Assignee)
	}
	if q.Label != "" && err == nil {
		f.Label, err = in.label(ctx, q.Label)
	}
	return f, err
}

func (in *inquiry) leastWait(q queueQuestion) (time.Duration, error) {
	const mostHours = 100 * 366 * 24
	days, _ := q.Days.Float64()
	hours, _ := q.Hours.Float64()
	switch {
	case days < 0 || hours < 0 || 24*days+hours > mostHours:
		return 0, in.refuse("unread")
	case days > 0 && hours == 0:
		in.read("inbox.read.days", "count", days)
	case hours > 0:
		in.read("inbox.read.hours", "count", 24*days+hours)
	}
	return time.Duration((24*days + hours) * float64(time.Hour)), nil
}

// assignee takes a whole name, or any words of one that fit nobody else.
func (in *inquiry) assignee(ctx context.Context, name string) (string, error) {
	switch name {
	case nobody:
		in.read("inbox.read.nobody")
		return nobody, nil
	case me:
		in.read("inbox.read.assignee", "name", in.caller.Name)
		return me, nil
	}
	roster, err := in.config.People.Roster(ctx, in.caller.Organization)
	if err != nil {
		return "", err
	}
	var whole, partial []auth.Person
	for _, p := range roster {
		if spelled(p.Name) == spelled(name) {
			whole = append(whole, p)
		} else if strings.Contains(spelled(p.Name), spelled(name)) {
			partial = append(partial, p)
		}
	}
	if len(whole) == 0 {
		whole = partial
	}
	if len(whole) != 1 {
		return "", in.refuse("no_member", "name", name)
	}
	in.read("inbox.read.assignee", "name", whole[0].Name)
	return whole[0].ID, nil
}

// label refuses one that no item has, since a count of none would hide a slip in its spelling.
func (in *inquiry) label(ctx context.Context, name string) (string, error) {
	labels, err := in.labels(ctx, selectionOf(in.caller.Organization, in.sources))
	if err != nil {
		return "", err
	}
	fitting := slices.DeleteFunc(slices.Clone(labels), func(l string) bool { return spelled(l) != spelled(name) })
	if len(fitting) == 1 {
		name = fitting[0]
	}
	if name = asLabel(name); !slices.Contains(labels, name) {
		return "", in.refuse("no_label", "name", name)
	}
	in.read("inbox.read.label", "label", name)
	return name, nil
}

var apostrophes = strings.NewReplacer("'", "", "’", "")

// spelled is a name as a cue gives it, with a space at each end so that only whole words match.
func spelled(name string) string {
	return " " + strings.Join(words.OfText(apostrophes.Replace(name)), " ") + " "
}

func (in *inquiry) read(key string, slots ...any) {
	in.reading = append(in.reading, locale.M(key, slots...))
}

func (in *inquiry) refuse(key string, slots ...any) error {
	say := func(key string) string { return in.Say(locale.M("inbox.refuse."+key, slots...)) }
	return refused(problem.Unanswerable, say("cannot"), say(key), say(key+".remedy"))
}
