package sqltree

import (
	"fmt"
	"strings"

	"assay/internal/table"
)

// exprSignature says what a function takes and gives.
type exprSignature struct {
	// args has a letter for each argument: n number, s text, t time, b boolean, * anything, and = for
	// values that must be of one kind. The last optional ones may be left out, and the last may repeat.
	args      string
	optional  int
	repeats   bool
	aggregate bool
	// result is empty when it is the widest type among the n and = arguments.
	result table.Type
}

func (s exprSignature) takes(count int) bool {
	return count >= len(s.args)-s.optional && (s.repeats || count <= len(s.args))
}

var exprSignatures = func() map[string]exprSignature {
	all := map[string]exprSignature{}
	for names, signature := range map[string]exprSignature{
		"+,-,*,%":                      {args: "nn"},
		"/,power":                      {args: "nn", result: table.Number},
		"//":                           {args: "nn", result: table.Integer},
		"negate,abs,floor,ceil,trunc":  {args: "n"},
		"sign":                         {args: "n", result: table.Integer},
		"round":                        {args: "nn", optional: 1},
		"sqrt,ln,log10,exp":            {args: "n", result: table.Number},
		"coalesce,least,greatest":      {args: "=", repeats: true},
		"nullif":                       {args: "=="},
		"=,<>,<,<=,>,>=":               {args: "==", result: table.Boolean},
		"is distinct from":             {args: "==", result: table.Boolean},
		"is not distinct from":         {args: "==", result: table.Boolean},
		"between":                      {args: "===", result: table.Boolean},
		"in":                           {args: "==", repeats: true, result: table.Boolean},
		"is null,is not null":          {args: "*", result: table.Boolean},
		"and,or":                       {args: "bb", repeats: true, result: table.Boolean},
		"not":                          {args: "b", result: table.Boolean},
		"like,ilike,contains":          {args: "ss", result: table.Boolean},
		"starts_with,ends_with":        {args: "ss", result: table.Boolean},
		"lower,upper,trim,ltrim,rtrim": {args: "s", result: table.Text},
		"length":                       {args: "s", result: table.Integer},
		"left,right":                   {args: "sn", result: table.Text},
		"substring":                    {args: "snn", optional: 1, result: table.Text},
		"replace":                      {args: "sss", result: table.Text},
		"split_part":                   {args: "ssn", result: table.Text},
		"||":                           {args: "**", result: table.Text},
		"concat":                       {args: "*", repeats: true, result: table.Text},
		"today":                        {result: table.Date},
		"make_date":                    {args: "nnn", result: table.Date},
		"count":                        {args: "*", optional: 1, aggregate: true, result: table.Integer},
		"count_if":                     {args: "b", aggregate: true, result: table.Integer},
		"sum":                          {args: "n", aggregate: true},
		"min,max":                      {args: "=", aggregate: true},
		"avg,median":                   {args: "n", aggregate: true, result: table.Number},
		"stddev_samp,var_samp":         {args: "n", aggregate: true, result: table.Number},
		"corr,quantile_cont":           {args: "nn", aggregate: true, result: table.Number},
	} {
		for name := range strings.SplitSeq(names, ",") {
			all[name] = signature
		}
	}
	return all
}()

// unitSignatures are those of the functions that have a Unit.
var unitSignatures = map[string]exprSignature{
	"date_part":  {args: "t", result: table.Integer},
	"date_diff":  {args: "tt", result: table.Integer},
	"date_trunc": {args: "t", result: table.Date},
	"date_add":   {args: "tn", result: table.Date},
}

// IsAggregate reports whether this node folds many rows into one value.
func (e *Expr) IsAggregate() bool { return exprSignatures[e.Op].aggregate }

// ResultType returns the type of an operator, function or cast, given those of its arguments.
// NULL has the empty type, which fits anywhere. The error completes a sentence about the expression.
func (e *Expr) ResultType(args []table.Type) (table.Type, error) {
	switch {
	case e.Op == OpCast || e.Op == OpTryCast:
		return e.Type, nil
	case e.Op == OpCase:
		return exprSignature{args: strings.Repeat("b=", len(args)/2) + "="}.check(e.Op, args)
	case e.Op == "-" && args[0] == table.Date && args[1] == table.Date:
		return table.Integer, nil
	case (e.Op == "+" || e.Op == "-") && args[0] == table.Date && args[1] == table.Integer:
		return table.Date, nil
	case e.Unit == "":
		return exprSignatures[e.Op].check(e.Op, args)
	}
	result, err := unitSignatures[e.Op].check(e.Op, args)
	withinDay := e.Unit == "hour" || e.Unit == "minute" || e.Unit == "second"
	if result == table.Date && (withinDay || e.Op == "date_add" && args[0] == table.Timestamp) {
		result = table.Timestamp
	}
	return result, err
}

func (s exprSignature) check(op string, args []table.Type) (table.Type, error) {
	var widest table.Type
	for i, arg := range args {
		letter := s.args[min(i, len(s.args)-1)]
		if arg == "" || letter == '*' {
			continue
		}
		if want, ok := typeOfLetter[letter]; ok && !Comparable(arg, want) {
			return "", fmt.Errorf("%s is given %s where it needs %s", op, arg, want)
		}
		if letter != 'n' && letter != '=' {
			continue
		}
		if !Comparable(arg, widest) {
			return "", fmt.Errorf("%s mixes %s with %s", op, widest, arg)
		}
		if widest == "" || arg == table.Number || arg == table.Timestamp {
			widest = arg
		}
	}
	if s.result != "" {
		return s.result, nil
	}
	return widest, nil
}

var typeOfLetter = map[byte]table.Type{'n': table.Number, 's': table.Text, 't': table.Date, 'b': table.Boolean}

// Comparable reports whether values of two types can be set side by side.
func Comparable(a, b table.Type) bool {
	return a == b || a == "" || b == "" || a.IsNumeric() && b.IsNumeric() || a.IsTime() && b.IsTime()
}
