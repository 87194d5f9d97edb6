package query

// test builds a comparison such as "{} <= {}" or "{} IS NULL".
func test(text string, args ...expr) expr {
	return condition(comparison, text, mapped(args, func(e expr) expr { return e.within(addition) })...)
}

func condition(level binding, text string, args ...expr) expr {
	return expr{text: text, args: args, binds: level, isTest: true}
}

// holds must mark whatever stands where SQL wants a condition. All else stands for a value.
func holds(e expr) expr {
	if e.text == bracketed {
		return sql(bracketed, holds(e.args[0]))
	}
	e.asked = true
	return e
}

func conjunct(e expr) expr { return holds(e).within(conjunction) }

func and(parts ...expr) expr { return logical(" AND ", conjunction, truth, parts) }

func or(parts ...expr) expr { return logical(" OR ", disjunction, falsehood, parts) }

func logical(word string, level binding, empty expr, parts []expr) expr {
	switch len(parts) {
	case 0:
		return empty
	case 1:
		return parts[0]
	}
	return condition(level, joined(word, parts).text, mapped(parts, conjunct)...)
}

func not(e expr) expr { return condition(negation, "NOT {}", holds(e).within(atom)) }

const existsText = "EXISTS {}"

func exists(s *selection) expr { return condition(atom, existsText, s.expr()) }

// untrue holds where a condition is false or NULL.
func untrue(e expr) expr {
	if e.text == existsText {
		return not(e)
	}
	return test("{} IS NOT TRUE", holds(e)).as("untrue", "")
}

const onlyText = "CASE WHEN {} THEN {} END"

// only gives e where all conditions hold, and NULL elsewhere.
func only(e expr, conditions ...expr) expr {
	if len(conditions) == 0 {
		return e
	}
	return sql(onlyText, holds(and(conditions...)), e)
}

func oneIf(condition expr) expr { return sql("CASE WHEN {} THEN 1 ELSE 0 END", holds(condition)) }

func isNull(e expr) expr { return test("{} IS NULL", e) }

func notNull(e expr) expr { return test("{} IS NOT NULL", e) }

func orZero(e expr) expr { return call("COALESCE", e, zero) }
