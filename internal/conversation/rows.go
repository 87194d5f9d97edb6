package conversation

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"runtime"
	"slices"
	"sync"

	"github.com/klauspost/compress/gzip"

	"assay/internal/store"
	"assay/internal/table"
)

// MaxKeptCells is the largest table, in rows times columns, that is kept whole with its answer.
const MaxKeptCells = 10_000_000

// rowsPerBlock bounds the memory that encoding takes.
const rowsPerBlock = 10_000

// packRests encodes the rows past each table's cut, by the table's position. It keeps all of a table's, or none.
func packRests(tables []table.Table) (map[int][]byte, error) {
	packed := map[int][]byte{}
	for position, t := range tables {
		if len(t.Rest) == 0 || int64(len(t.Rows)+len(t.Rest)) < t.TotalRows {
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

// unpackRest hands over the blocks, one on each line, in order. It decodes one ahead on each core.
// Content that was cut short fails, since gzip ends with a checksum.
func unpackRest(content []byte, use func(rows [][]any) error) error {
	zipped, err := gzip.NewReader(bytes.NewReader(content))
	if err != nil {
		return err
	}
	var ahead []func() ([][]any, error)
	for lines, isRead := bufio.NewReader(zipped), false; !isRead || len(ahead) > 0; {
		if isRead || len(ahead) > runtime.GOMAXPROCS(0) {
			rows, err := ahead[0]()
			if err == nil {
				err = use(rows)
			}
			if ahead = ahead[1:]; err != nil {
				return err
			}
			continue
		}
		line, err := lines.ReadBytes('\n')
		if isRead = errors.Is(err, io.EOF); err != nil && !isRead {
			return err
		}
		if len(line) > 0 {
			ahead = append(ahead, decoding(line))
		}
	}
	return nil
}

// decoding starts on a block, and returns what waits for its rows.
func decoding(line []byte) func() ([][]any, error) {
	var block table.Table
	done := make(chan error, 1)
	go func() { done <- block.UnmarshalJSON(line) }()
	return func() ([][]any, error) {
		err := <-done
		return block.Rows, err
	}
}

// packedRest returns nil for a table whose rows past the cut were not kept.
func (s *Service) packedRest(ctx context.Context, a Stored, position int) ([]byte, error) {
	found, err := store.Rows(ctx, s.config.Store, func(content *[]byte) []any { return []any{content} },
		"SELECT content FROM answer_rows WHERE organization = $1 AND turn = $2 AND position = $3", a.Access.Organization, a.ID,
		position)
	if err != nil || len(found) == 0 {
		return nil, err
	}
	return found[0], nil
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
	packed, err := s.packedRest(ctx, a, position)
	if packed == nil {
		return t, err
	}
	err = unpackRest(packed, func(rows [][]any) error {
		t.Rest = append(t.Rest, rows...)
		return nil
	})
	if err != nil {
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
