package workbook

import (
	"bytes"
	"slices"
	"strconv"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"pgregory.net/rapid"

	"assay/internal/source/grid"
	"assay/internal/source/grid/gridtest"
)

func everyRecord() []byte {
	const general, date, money = 0, 1, 2
	formula := func(column int, kind, value byte) []byte {
		return rec(recordFormula, 3, column, general, kind, byte(0), value, [3]byte{}, 0xFFFF, [8]byte{})
	}
	return biffOf(slices.Concat(
		rec(recordDateMode, 1),
		rec(recordFormat, 164, narrow(`"$"0`)),
		rec(recordXF, 0, 0), rec(recordXF, 0, 14), rec(recordXF, 0, 164),
		// The first string has a run of formatting and a phonetic guide, and turns wide in the next record.
		rec(recordSST, uint32(2), uint32(2), 4, byte(textRich|textPhonetic), 1, uint32(2), "ab"),
		rec(recordContinue, byte(textWide), uint16('日'), uint16('本'), [5]byte{}),
		rec(recordContinue, byte(0), narrow("caf\xE9")),
	), 1,
		rec(recordNumber, 1, 0, money, 1234.5678),
		rec(recordRK, 1, 1, date, uint32(43889<<2|2)),
		rec(recordMulRK, 1, 2, general, int32(-1234<<2|3), general, uint32(0x3FF80000), 3),
		rec(recordLabelSST, 0, 0, general, uint32(0)), rec(recordLabelSST, 0, 1, general, uint32(1)),
		rec(recordLabel, 0, 2, general, narrow("007")),
		substream(rec(recordNumber, 0, 0, general, 99.0)),
		rec(recordBoolErr, 2, 0, general, byte(1), byte(0)), rec(recordBoolErr, 2, 1, general, byte(0x2A), byte(1)),
		formula(0, 0, 0), rec(0x04BC, 0), rec(recordString, narrow("sum")),
		formula(1, 1, 0), formula(2, 2, 7), formula(3, 3, 0), formula(4, 0, 0),
		rec(recordFormula, 3, 5, money, 2.5, [8]byte{}),
	)
}

func TestEveryKindOfRecord(t *testing.T) {
	t.Parallel()
	for _, content := range [][]byte{compound("Workbook", everyRecord()), everyRecord()} {
		gridtest.Want(t, Open, gridtest.Write(t, "a.xlsx", content), "[S] hidden",
			`"ab日本" "café" "007"`, "$1234.5678 2024-02-29 -12.34 1.5", "true #N/A", `"sum" false #DIV/0! - #UNCALCULATED $2.5`)
	}
}

func TestBadXLSFilesAreExplained(t *testing.T) {
	t.Parallel()
	whole := compound("Workbook", everyRecord())
	for name, c := range map[string]struct {
		content []byte
		cause   string
	}{
		"locked":         {compound("Workbook", biffOf(rec(recordFilePass, 1), 0)), "password"},
		"excel 95":       {compound("Book", rec(recordBOF, 0x0500)), "Excel 95"},
		"excel 4":        {rec(0x0409, 0, 0x10, 0), "Excel 95"},
		"letter":         {compound("WordDocument", nil), "another kind"},
		"cut":            {whole[:len(whole)-600], "cut off"},
		"no sheets":      {substream(), "no worksheet"},
		"short record":   {biffOf(nil, 0, rec(recordNumber, 0, 0, 0, 1)), "damaged"},
		"missing string": {biffOf(nil, 0, rec(recordLabelSST, 0, 0, 0, uint32(7))), "damaged"},
	} {
		gridtest.WantProblem(t, Open, gridtest.Write(t, name+".xls", c.content), c.cause)
	}
}

func TestACutOffStreamNeverReadsAsWhole(t *testing.T) {
	t.Parallel()
	whole := everyRecord()
	for length := range len(whole) {
		sheets, err := readBIFF(whole[:length])
		if err == nil && sheets[0].rows(func([]grid.Cell) error { return nil }) == nil {
			t.Errorf("%d of %d bytes read without an error", length, len(whole))
		}
	}
}

func TestSharedStringsSurviveAnySplit(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.SliceOf(rapid.String()).Draw(t, "texts")
		pieces := [][]byte{pack(uint32(len(want)), uint32(len(want)))}
		write := func(fields ...any) { pieces[len(pieces)-1] = append(pieces[len(pieces)-1], pack(fields...)...) }
		for _, text := range want {
			if rapid.Bool().Draw(t, "split between strings") {
				pieces = append(pieces, nil)
			}
			units, wide := utf16.Encode([]rune(text)), false
			write(len(units), byte(0))
			for _, unit := range units {
				if unit > 0xFF && !wide || rapid.Bool().Draw(t, "split") {
					pieces, wide = append(pieces, nil), unit > 0xFF
					write(wide)
				}
				if wide {
					write(unit)
				} else {
					write(byte(unit))
				}
			}
		}
		r := &record{data: pieces[0], continued: pieces[1:]}
		if got := readSharedTexts(r); r.short || !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

// checkCells reads sheets that may be damaged. Whatever cells they give must be sound.
func checkCells(t *testing.T, sheets []sheet) {
	for _, s := range sheets {
		_, _ = s.merges()
		_ = s.scan(func(_, _ int, cell grid.Cell) error {
			if _, err := strconv.ParseFloat(cell.Text, 64); cell.Kind == grid.Number && err != nil || !utf8.ValidString(cell.Text) {
				t.Fatalf("unsound cell %+v", cell)
			}
			return nil
		})
	}
}

func FuzzXLS(f *testing.F) {
	f.Add(everyRecord())
	f.Add(compound("Workbook", everyRecord()))
	f.Fuzz(func(t *testing.T, content []byte) {
		if sheets, err := readSheets(bytes.NewReader(content), int64(len(content))); err == nil {
			checkCells(t, sheets)
		}
	})
}

// FuzzRecords spends its time on a sheet's records and strings, which FuzzXLS seldom gets past the wrapping to.
func FuzzRecords(f *testing.F) {
	for records := (&records{rest: everyRecord()}); len(records.rest) > 0; {
		id, data, _ := records.take()
		f.Add(uint16(id), data, []byte{textWide, 'a', 0})
	}
	f.Fuzz(func(t *testing.T, id uint16, data, more []byte) {
		both := slices.Concat(rec(int(id), data), rec(recordContinue, more))
		for _, stream := range [][]byte{biffOf(both, 0), biffOf(nil, 0, both)} {
			if sheets, err := readBIFF(stream); err == nil {
				checkCells(t, sheets)
			}
		}
	})
}
