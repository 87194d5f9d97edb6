package conversation

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"runtime"
	"slices"
	"sync"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/sync/errgroup"

	"assay/internal/store"
	"assay/internal/table"
)

// MaxKeptCells is the largest table, in rows times columns, that is kept whole with its answer.
const MaxKeptCells = 10_000_000

// rowsPerBlock bounds the memory that encoding takes.
const rowsPerBlock = 10_000

// packRests encodes the rows past each table's cut, by the table's position.
func packRests(tables []table.Table) (map[int][]byte, error) {
	packed := map[int][]byte{}
	for position, t := range tables {
		if len(t.Rest) == 0 {
			continue
		}
		var content bytes.Buffer
		zipped, _ := gzip.NewWriterLevel(&content, gzip.BestSpeed) // the level is valid
		for block := range slices.Chunk(t.Rest, rowsPerBlock) {
			if err := json.NewEncoder(zipped).Encode(table.Table{Columns: t.Columns, Rows: block}.Encode()); err != nil {
				return nil, err
			}
		}
		if err := zipped.Close(); err != nil {
			return nil, err
		}
		packed[position] = content.Bytes()
	}
	return packed, nil
}

// unpackRest decodes the blocks, one on each line, on all cores.
func unpackRest(content []byte) ([][]any, error) {
	zipped, err := gzip.NewReader(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	var blocks []*table.Table
	var all errgroup.Group
	all.SetLimit(runtime.GOMAXPROCS(0))
	for lines := bufio.NewReader(zipped); err == nil; {
		var line []byte
		if line, err = lines.ReadBytes('\n'); len(line) > 0 {
			block := &table.Table{}
			blocks = append(blocks, block)
			all.Go(func() error { return block.UnmarshalJSON(line) })
		}
	}
	if failed := all.Wait(); failed != nil || !errors.Is(err, io.EOF) {
		return nil, cmp.Or(failed, err)
	}
	var rows [][]any
	for _, block := range blocks {
		rows = append(rows, block.Rows...)
	}
	return rows, nil
}

// keptRows holds the tables that were read last, so that paging through one decodes it once. It decodes
// one at a time, which bounds the memory that readers take.
type keptRows struct {
	mu     sync.Mutex
	recent []keptTable
}

type keptTable struct {
	answer   string
	position int
	table.Table
}

// wholeTable returns one of an answer's tables with the rows that were kept past its cut.
func (s *Service) wholeTable(ctx context.Context, a Stored, position int) (table.Table, error) {
	t := a.Tables[position]
	if !t.IsCut() {
		return t, nil
	}
	k := &s.kept
	k.mu.Lock()
	defer k.mu.Unlock()
	if i := slices.IndexFunc(k.recent, func(t keptTable) bool { return t.answer == a.ID && t.position == position }); i >= 0 {
		return k.recent[i].Table, nil
	}
	found, err := store.Rows(ctx, s.config.Store, func(content *[]byte) []any { return []any{content} },
		"SELECT content FROM answer_rows WHERE organization = $1 AND turn = $2 AND position = $3", a.Access.Organization, a.ID,
		position)
	if err != nil || len(found) == 0 {
		return t, err
	}
	if t.Rest, err = unpackRest(found[0]); err != nil {
		return t, err
	}
	k.add(keptTable{a.ID, position, t.Whole()})
	return k.recent[0].Table, nil
}

func (k *keptRows) add(newest keptTable) {
	const mostTables = 8
	k.recent = slices.Insert(k.recent, 0, newest)
	cells := 0
	for i, t := range k.recent {
		if cells += len(t.Rows) * len(t.Columns); i > 0 && (cells > MaxKeptCells || i >= mostTables) {
			k.recent = slices.Delete(k.recent, i, len(k.recent))
			break
		}
	}
}
