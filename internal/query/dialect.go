package query

import (
	"slices"
	"strconv"
	"strings"

	"assay/internal/catalog"
	"assay/internal/sqltree"
	"assay/internal/table"
)

// Dialect is the SQL of one engine. Every dialect gives DuckDB's values, or refuses the query.
type Dialect = *dialect

// dialect lists where an engine departs from the SQL that the compiler writes for DuckDB, and from the
// portable forms that take its place on a database.
type dialect struct {
	name string
	// quotes holds the marks around a name. The second is doubled within it.
	quotes string
	// parameter is "?", or what goes before a parameter's number.
	parameter     string
	maxParameters int
	// spellings holds templates by operation, or by operation and kind: "truncate", "truncate week".
	// {0} is the first operand, {kind} and {KIND} are the kind, and an empty template refuses.
	spellings map[string]string
	// natives holds templates that read a column, by its type in the catalog and in the database.
	natives map[table.Type]map[string]string
	// byWindows lists the aggregates that the engine lacks, or only approximates.
	byWindows []string

	// noBooleans is set when a condition is no value, and a value no condition.
	noBooleans bool
	// groupsByName is set when only plain columns may be grouped by and folded.
	groupsByName bool
	// blind is set when a column's collation may ignore letter case or accents.
	blind bool
	// padded is set when every collation ignores trailing spaces.
	padded bool
	// indexed is set when a test of a bare column may spare a scan.
	indexed bool
	// joinsForExists is set when a correlated subquery works only in some places.
	joinsForExists bool
	// top is set when the limit comes before the columns.
	top bool
	// inline keeps a step that is read twice from being computed whole.
	inline string
}

// DuckDB is the dialect of the built-in engine. It goes by the catalog's names, never by physical ones.
var DuckDB = &dialect{name: "DuckDB", quotes: `""`, parameter: "$"}

const refusedSpelling = ""

func (d *dialect) isDatabase() bool { return d != DuckDB }

// spell returns an operation as a database needs it, unless its usual form will do.
func (d *dialect) spell(e expr) (_ expr, differs bool) {
	if e.op == "" || !d.isDatabase() {
		return e, false
	}
	for _, key := range []string{e.op + " " + e.kind, e.op} {
		if template, ok := d.spellings[key]; ok && template == refusedSpelling {
			panic(d.cannot(e))
		} else if ok {
			return fill(strings.NewReplacer("{kind}", e.kind, "{KIND}", strings.ToUpper(e.kind)).Replace(template), e.args...), true
		}
	}
	other, differs := d.portable(e)
	other.asked = e.isTest
	return other.within(e.binds), differs
}

func (d *dialect) cannot(e expr) refusal {
	return d.refuses("Change the expression, or keep a local copy of the source.",
		"%s has no exact form of this operation: %s.", d.name, strings.TrimSpace(e.op+" "+e.kind))
}

// fill puts operands into a template, bracketing those that do not stand alone there.
func fill(template string, operands ...expr) expr {
	pieces := strings.Split(template, "{")
	filled := sql(pieces[0])
	for _, piece := range pieces[1:] {
		digit, after, _ := strings.Cut(piece, "}")
		n, _ := strconv.Atoi(digit)
		operand := operands[n]
		opened := strings.HasSuffix(filled.text, "(") || strings.HasSuffix(filled.text, ", ")
		if closed := strings.IndexAny(after, "),") == 0 || strings.HasPrefix(after, " AS "); !opened || !closed {
			operand = operand.within(atom)
		}
		filled.text, filled.args = filled.text+"{}"+after, append(filled.args, operand)
	}
	return filled
}

// plainTypes are the types that need no cast in any database.
var plainTypes = map[table.Type]string{
	table.Text:      "text,varchar,character varying,string",
	table.Integer:   wholeTypes,
	table.Number:    wholeTypes + ",double,double precision,float8,float64,bignumeric",
	table.Boolean:   "boolean,bool",
	table.Date:      "date",
	table.Timestamp: "timestamp,timestamp without time zone,timestamp_ntz,datetime,datetime2,smalldatetime",
}

const (
	wholeTypes = "tinyint,smallint,mediumint,int,integer,bigint,int2,int4,int8,int64,numeric,decimal,number,fixed"
	// Bare values of these types can be set against text: all that are equal as text are then equal.
	characterTypes = "text,varchar,character varying,nvarchar,char,character,bpchar,nchar,citext"
	uuidTypes      = "uuid,uniqueidentifier"
)

// byDigits reads a 4-byte float as the number that was typed, 0.1 and not 0.10000000149, where the few digits
// of its text give the same float again.
func byDigits(text, single, double string) string {
	typed := "CAST(CAST({0} AS " + text + ") AS " + double + ")"
	return "CASE WHEN CAST(" + typed + " AS " + single + ") = {0} THEN " + typed + " ELSE CAST({0} AS " + double + ") END"
}

func isAmong(list, name string) bool { return slices.Contains(strings.Split(list, ","), name) }

// nativeType turns "TIMESTAMP(3) WITH TIME ZONE" into "timestamp with time zone".
func nativeType(c *catalog.Column) string {
	before, rest, _ := strings.Cut(strings.ToLower(c.Native), "(")
	after := rest[strings.LastIndex(rest, ")")+1:]
	words, _ := split(strings.Fields(before+" "+after), func(word string) bool { return !isAmong("unsigned,zerofill", word) })
	if slices.Contains(words, "collate") {
		return "collated"
	}
	return strings.Join(words, " ")
}

// read gives a column of a database the type that the catalog claims, an instant as the clock in UTC,
// and text that equals only itself.
func (d *dialect) read(bare expr, c *catalog.Column) typed {
	value, native := typed{expr: bare, typ: c.Type, unit: c.Unit, of: c}, nativeType(c)
	template, isSpecial := d.natives[c.Type][native]
	switch {
	case isSpecial:
		value.expr = fill(template, bare)
	case native != "" && !isAmong(plainTypes[c.Type], native), d.blind && c.Type == table.Text:
		value.expr = cast(bare, c.Type)
	default:
		return value
	}
	isText := native == "" || isAmong(characterTypes+","+uuidTypes, native)
	// SQL Server's text cannot be compared at all.
	if c.Type.IsTime() || d.indexed && c.Type == table.Text && isText && (!d.padded || native != "text") {
		value.bare = &bare
	}
	return value
}

// QuoteName writes a name of the database, or a qualified one, whatever its parts hold.
func QuoteName(d Dialect, parts ...string) string {
	return strings.Join(mapped(parts, d.quote), ".")
}

func (d *dialect) quote(name string) string {
	opening, closing := d.quotes[:1], d.quotes[1:]
	switch d {
	case DuckDB:
		return sqltree.QuoteName(name)
	case BigQuery:
		return opening + strings.NewReplacer(`\`, `\\`, closing, `\`+closing, "\n", `\n`, "\r", `\r`).Replace(name) + closing
	}
	return opening + strings.ReplaceAll(name, closing, closing+closing) + closing
}

// Parameter marks the nth parameter, from 1. Use each once, in order.
func Parameter(d Dialect, n int) string {
	if d.parameter == "?" {
		return "?"
	}
	return d.parameter + strconv.Itoa(n)
}
