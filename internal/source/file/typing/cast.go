package typing

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"regexp"
	"strings"

	"assay/internal/source/file/vocabulary"
	"assay/internal/sqltree"
	"assay/internal/table"
)

// Cast is SQL that converts a column of text in bulk. It gives the value that Convert would, or fails
// with a Misfit: DuckDB's own casts round 1.6 to 2 and strip 00123, so every cast is checked.
type Cast struct {
	// Parse reads the raw text into a value of the name given as parsed, and Result checks that value.
	Parse, Result string
}

// misfit is the SQL that stops a bulk import, and tells which value did. Hex keeps it whole in any message.
func misfit(raw string) string {
	return fmt.Sprintf("error('misfit %[1]s=' || hex(%[1]s) || ';')", raw)
}

var misfitMessage = regexp.MustCompile(`misfit (\w+)=([0-9A-F]*);`)

// Misfit returns the raw column and the value that made a cast fail, if one did.
func Misfit(err error) (raw, value string, ok bool) {
	found := misfitMessage.FindStringSubmatch(err.Error())
	if found == nil {
		return "", "", false
	}
	text, err := hex.DecodeString(found[2])
	return found[1], string(text), err == nil
}

// Cast returns the bulk conversion of the column named raw, or false when only Convert can read it.
// OddSpaces tells that the text holds tabs or no-break spaces somewhere.
func (r *Reading) Cast(raw, parsed string, oddSpaces bool) (Cast, bool) {
	var parse, check, result string
	switch {
	case r.Doubt != nil || r.HasCurrencies:
	case r.Valueless:
		return Cast{"NULL", fmt.Sprintf("CASE WHEN %s THEN %s ELSE %s END", notMissing(raw), misfit(raw), trimmed(raw, oddSpaces))}, true
	case r.Type == table.Text:
		return Cast{"NULL", trimmed(raw, oddSpaces)}, true
	case r.Type == table.Boolean:
		parse, check = "TRY_CAST({raw} AS BOOLEAN)", "{parsed} IS NOT NULL AND strlen({raw}) >= 4"
	case r.Type.IsNumeric():
		parse, check, result = r.castNumber()
	case r.profile.numbers.count == 0:
		parse, check = r.castDate()
	}
	names := strings.NewReplacer("{raw}", raw, "{parsed}", parsed)
	return Cast{names.Replace(parse), names.Replace(fmt.Sprintf(
		"CASE WHEN %s THEN %s WHEN %s THEN %s END",
		check, cmp.Or(result, "{parsed}::"+r.SQLType()), notMissing(raw), misfit(raw)))}, parse != ""
}

// trimmed tests the ends first, because trim alone costs as much as parsing the file.
func trimmed(raw string, oddSpaces bool) string {
	padded := "%[1]s < '!' OR suffix(%[1]s, ' ') OR suffix(%[1]s, '\n')"
	if oddSpaces {
		padded += " OR suffix(%[1]s, '\t') OR contains(%[1]s, '\u00a0')"
	}
	return fmt.Sprintf("CASE WHEN "+padded+" THEN nullif(trim(replace(%[1]s, '\u00a0', ' '), %[2]s), '') ELSE %[1]s END", raw, sqltree.QuoteText(blanks))
}

// notMissing uses a pattern, because a list of the words doubles the time of a whole import.
func notMissing(raw string) string {
	choices := []string{`[-*.?]{0,12}`}
	for _, word := range vocabulary.Words().Missing {
		choices = append(choices, regexp.QuoteMeta(word))
	}
	return fmt.Sprintf("NOT regexp_full_match(%s, %s, 'i')", raw, sqltree.QuoteText(" *("+strings.Join(choices, "|")+") *"))
}

func (r *Reading) castNumber() (parse, check, result string) {
	p := &r.profile.numbers
	text := "{raw}"
	check = "strlen({raw}) <= 15" // the digits that a double holds exactly
	switch {
	case r.Unit != "" || p.grouped[r.mark] > 0:
		return r.castDressed()
	case r.width == wideDigits || p.decorated > 0 && marks[r.mark] == Point:
		return "", "", ""
	case r.Type == table.Integer && p.plain == p.count:
		return "TRY_CAST({raw} AS BIGINT)", "strlen({raw}) <= 18 AND {parsed}::VARCHAR = {raw}", ""
	case marks[r.mark] == Comma:
		text = "CASE WHEN NOT contains({raw}, '.') THEN replace({raw}, ',', '.') END"
	}
	parse, result = "TRY_CAST("+text+" AS DOUBLE)", "TRY_CAST({parsed} AS "+r.SQLType()+")"
	switch {
	case r.SQLType() == "DOUBLE":
		check = "isfinite({parsed})"
	case p.hasNoise:
		check = "abs({parsed}) < 1e9 AND abs(" + result + "::DOUBLE - {parsed}) <= 5e-15 * abs({parsed})"
	default:
		check += " AND " + result + "::DOUBLE = {parsed}"
	}
	// A zero before another digit makes a code.
	return parse, check + " AND {raw} NOT BETWEEN '00' AND '0:'", result
}

var (
	isoSpelling     = regexp.MustCompile(`^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d(:\d\d)?)?)?$`)
	numericSpelling = regexp.MustCompile(`^(\d{1,2}|\d{4})([-/.])\d\d?[-/.](\d+)( \d\d?:\d\d)?(:\d\d)?( [AP]M)?$`)
)

// castDate expects every date to be spelled like the first.
func (r *Reading) castDate() (parse, check string) {
	example := r.profile.dates.text
	check = "{parsed} BETWEEN '1000-01-01' AND '9999-12-31 23:59:59'"
	if r.Type == table.Date && strings.Contains(example, ":") {
		check += " AND {parsed} = {parsed}::DATE"
	}
	if iso := isoSpelling.FindStringSubmatch(example); iso != nil {
		clock, zone := iso[1], iso[4]
		switch {
		case clock == "":
			return "TRY_CAST({raw} AS DATE)", "strlen({raw}) = 10 AND {parsed} BETWEEN '1000-01-01' AND '9999-12-31'"
		case zone == "" && iso[3] == "":
			return "TRY_CAST({raw} AS TIMESTAMP)", fmt.Sprintf("%s AND strlen({raw}) = %d", check, len(example))
		case zone == "":
			return "TRY_CAST({raw} AS TIMESTAMP)", check + ` AND regexp_full_match({raw}, '.{19}(\.\d+)?')`
		case zone == "Z":
			return "TRY_CAST({raw} AS TIMESTAMP)", check + " AND suffix({raw}, 'Z')"
		case r.Instant:
			return "make_timestamp(epoch_us(TRY_CAST({raw} AS TIMESTAMPTZ)))",
				fmt.Sprintf("%s AND {raw}[-%d] IN ('+', '-')", check, len(zone))
		}
	}
	parts := numericSpelling.FindStringSubmatch(example)
	if parts == nil || r.order == YearFirst {
		return "", ""
	}
	if len(parts[1]) < 4 && len(parts[3]) == 2 {
		// DuckDB starts the 1900s at 69.
		check += fmt.Sprintf(" AND {parsed} < '20%d-01-01'", centuryPivot)
	}
	// DuckDB reads the words "epoch" and "infinity" as days.
	return "try_strptime({raw}, '" + r.strptimeFormat(parts) + "')", check + " AND {raw} BETWEEN '0' AND ':'"
}

func (r *Reading) strptimeFormat(parts []string) string {
	fields := []string{"%d", "%m", "%Y"}
	if len(parts[3]) == 2 {
		fields[2] = "%y"
	}
	if len(parts[1]) == 4 {
		fields = []string{"%Y", "%m", "%d"}
	} else if r.order == MonthFirst {
		fields[0], fields[1] = fields[1], fields[0]
	}
	format := strings.Join(fields, parts[2])
	for i, piece := range []string{" %H:%M", ":%S", " %p"} {
		if parts[4+i] != "" {
			format += piece
		}
	}
	if parts[6] != "" {
		format = strings.Replace(format, "%H", "%I", 1)
	}
	return format
}
