package table_test

import (
	"encoding/json"
	"math"
	"reflect"
	"testing"
	"time"

	"pgregory.net/rapid"

	"assay/internal/table"
)

func TestJSONFollowsTheContract(t *testing.T) {
	t.Parallel()
	at := time.Date(2024, 3, 1, 9, 30, 0, 0, time.UTC)
	full := table.Table{Title: "t", TotalRows: 9, Columns: []table.Column{
		{Name: "n", Type: table.Number}, {Name: "d", Type: table.Date, Grain: "month"}, {Name: "at", Type: table.Timestamp},
	}, Rows: [][]any{{1204311.123456789, at, at}, {math.NaN(), nil, nil}}}
	for want, given := range map[string]table.Table{
		`{"title":"","columns":[],"rows":[],"total_rows":0}`: {},
		`{"title":"t","columns":[{"name":"n","type":"number"},{"name":"d","type":"date","grain":"month"},{"name":"at","type":"timestamp"}],` +
			`"rows":[[1204311.123456789,"2024-03-01","2024-03-01T09:30:00"],[null,null,null]],"total_rows":9}`: full,
	} {
		if got, err := json.Marshal(given); err != nil || string(got) != want {
			t.Errorf("got %s, %v\nwant %s", got, err, want)
		}
	}
}

func TestJSONKeepsEveryCell(t *testing.T) {
	t.Parallel()
	moment := rapid.Map(rapid.Int64Range(-5e15, 5e15), func(n int64) time.Time { return time.UnixMicro(n).UTC() })
	cells := map[table.Type]*rapid.Generator[any]{
		table.Text: rapid.String().AsAny(), table.Integer: rapid.Int64().AsAny(), table.Number: rapid.Float64().AsAny(),
		table.Boolean: rapid.Bool().AsAny(), table.Timestamp: moment.AsAny(),
		table.Date: rapid.Map(moment, func(t time.Time) any { return t.Truncate(24 * time.Hour) }),
	}
	types := []table.Type{table.Text, table.Integer, table.Number, table.Boolean, table.Date, table.Timestamp}
	rapid.Check(t, func(t *rapid.T) {
		want := table.Table{Rows: make([][]any, rapid.IntRange(0, 3).Draw(t, "rows")), TotalRows: 3}
		for _, kind := range rapid.SliceOfN(rapid.SampledFrom(types), 1, 6).Draw(t, "types") {
			want.Columns = append(want.Columns, table.Column{Name: "c", Type: kind})
			for r := range want.Rows {
				want.Rows[r] = append(want.Rows[r], rapid.OneOf(cells[kind], rapid.Just[any](nil)).Draw(t, "cell"))
			}
		}
		var got table.Table
		data, err := json.Marshal(want)
		if err != nil || json.Unmarshal(data, &got) != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%s read back as %v (%v)", data, got, err)
		}
	})
}

func TestJSONRefusesCellsThatDoNotFit(t *testing.T) {
	t.Parallel()
	for _, rows := range []string{`[["1"]]`, `[[1.5]]`, `[[true]]`, `[[1,2]]`, `[[]]`, `[[{}]]`} {
		var got table.Table
		if json.Unmarshal([]byte(`{"columns":[{"name":"n","type":"integer"}],"rows":`+rows+`}`), &got) == nil {
			t.Errorf("%s was read as integers", rows)
		}
	}
}

func FuzzJSON(f *testing.F) {
	f.Add([]byte(`{"columns":[{"name":"d","type":"date"},{"name":"n","type":"number"}],"rows":[["2024-03-01",1.5]]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		var read table.Table
		if json.Unmarshal(data, &read) != nil {
			return
		}
		if written, err := json.Marshal(read); err != nil || json.Unmarshal(written, &read) != nil {
			t.Fatalf("%s was read, but does not write and read again: %s, %v", data, written, err)
		}
	})
}
