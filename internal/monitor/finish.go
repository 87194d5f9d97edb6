package monitor

import (
	"context"
	"crypto/rand"
	"database/sql"
	"time"

	"assay/internal/monitor/condition"
	"assay/internal/store"
	"assay/internal/table"
)

const thisWaitingRun = " WHERE organization = $1 AND id = $2 AND state = 'waiting'"

// finish stores a run with its findings and its notice, in one transaction, unless another attempt has.
func (s *Service) finish(ctx context.Context, m record, run string, f found) error {
	// Who is told, and where, may have been edited during the run.
	m, err := s.load(ctx, m.organization, m.id)
	if err != nil {
		return err
	}
	if f.startsAfresh {
		m.lastGood = ""
	}
	to, err := s.addressees(ctx, m, f.Read)
	if err != nil {
		return err
	}
	return s.change(ctx, m, func(tx *sql.Tx) error {
		state, remember := Failed, "UPDATE monitors SET last_run = $3"+thisMonitor
		args := []any{m.organization, m.id, run}
		if f.Error == nil {
			state, remember = Done, "UPDATE monitors SET last_run = $3, last_good = $3, memory = $4"+thisMonitor
			args = append(args, store.JSON(f.memory))
		}
		isMine, err := store.Changed(ctx, tx, "UPDATE monitor_runs SET state = $3, finished_at = $4"+thisWaitingRun,
			m.organization, run, state, s.now().UnixMicro())
		if !isMine {
			return err
		}
		l := ledger{tx: tx, record: m, run: run, now: s.now(), result: f.result}
		if f.Error == nil {
			err = l.enter(ctx, f.flags)
		}
		if err == nil {
			err = execute(ctx, tx, []any{m.organization, run, store.JSON(l.result)},
				"UPDATE monitor_runs SET result = $3 WHERE organization = $1 AND id = $2")
		}
		if err == nil {
			err = s.announce(ctx, l, to)
		}
		if err == nil {
			err = execute(ctx, tx, args, remember)
		}
		if err != nil {
			return err
		}
		return prune(ctx, tx, m)
	})
}

// ledger enters one run's flags against the findings that its monitor has.
type ledger struct {
	record
	result
	tx  *sql.Tx
	run string
	now time.Time
	// news holds the rows that people are told of.
	news     [][]any
	position int
}

// known is a finding before this run. It is open if the last good run flagged it.
type known struct {
	id, thing string
	snoozed   time.Time
	isOpen    bool
	cells     string
}

func (l *ledger) enter(ctx context.Context, flags []condition.Flag) error {
	all, err := store.Collect(ctx, l.tx,
		func(k *known) []any { return []any{&k.id, &k.thing, store.Micros(&k.snoozed), &k.isOpen, &k.cells} },
		`SELECT f.id, f.thing, f.snoozed_until, s.run IS NOT NULL, coalesce(s.cells, '') FROM findings f
		LEFT JOIN sightings s ON s.finding = f.id AND s.run = $3 AND s.mark <> $4
		WHERE f.organization = $1 AND f.monitor = $2 ORDER BY s.position`, l.organization, l.id, l.lastGood, Resolved)
	byThing := make(map[string]known, len(all))
	for _, k := range all {
		byThing[k.thing] = k
	}
	for _, flag := range flags {
		switch k := byThing[flag.Key]; {
		case err != nil:
			return err
		case flag.Unsure && !k.isOpen:
		case !k.isOpen && l.New+l.Continuing >= MaxFindings:
			l.Unlisted++
		default:
			err = l.flagged(ctx, k, flag)
		}
		delete(byThing, flag.Key)
	}
	var gone []known
	for _, k := range all {
		if byThing[k.thing].isOpen {
			gone = append(gone, k)
		}
	}
	if err != nil || len(gone) == 0 {
		return err
	}
	return l.resolve(ctx, gone)
}

// flagged enters a row that meets the condition. One that outlasts its snooze is new again.
func (l *ledger) flagged(ctx context.Context, k known, flag condition.Flag) (err error) {
	isSnoozed := k.snoozed.After(l.now)
	if k.isOpen && !flag.Again && (flag.Unsure || isSnoozed || k.snoozed.IsZero()) {
		l.Continuing++
		return l.sight(ctx, k.id, Continuing, flag.Cells)
	}
	if l.New++; !isSnoozed {
		l.news = append(l.news, flag.Cells)
	}
	if k.id == "" {
		k.id = rand.Text()
		_, err = l.tx.ExecContext(ctx,
			"INSERT INTO findings (organization, id, monitor, thing, first_seen) VALUES ($1, $2, $3, $4, $5)",
			l.organization, k.id, l.id, flag.Key, l.now.UnixMicro())
	} else {
		_, err = l.tx.ExecContext(ctx, `UPDATE findings SET acknowledged_by = '',
			snoozed_until = CASE WHEN snoozed_until > $3 THEN snoozed_until END`+thisFinding, l.organization, k.id, l.now.UnixMicro())
	}
	if err != nil {
		return err
	}
	return l.sight(ctx, k.id, Fresh, flag.Cells)
}

// resolve enters findings as they were last seen.
func (l *ledger) resolve(ctx context.Context, gone []known) error {
	last, err := readRun(ctx, l.tx, l.organization, l.lastGood)
	if err != nil {
		return err
	}
	cells := make([]string, len(gone))
	for i, k := range gone {
		cells[i] = k.cells
	}
	t, err := last.table(cells...)
	for i, row := range condition.Align(t, l.Columns) {
		if l.Resolved++; err == nil {
			err = l.sight(ctx, gone[i].id, Resolved, row)
		}
	}
	return err
}

func (l *ledger) sight(ctx context.Context, finding string, mark Mark, cells []any) error {
	l.position++
	portable := table.Table{Columns: l.Columns, Rows: [][]any{cells}}.Encode().Rows[0]
	_, err := l.tx.ExecContext(ctx,
		"INSERT INTO sightings (organization, run, position, finding, mark, cells) VALUES ($1, $2, $3, $4, $5, $6)",
		l.organization, l.run, l.position, finding, mark, store.JSON(portable))
	return err
}
