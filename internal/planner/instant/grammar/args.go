package grammar

// The values of lex.Term.Arg that the vocabulary gives to grammar words.
const (
	argAsc, argDesc     = "asc", "desc"     // rankings and lex.Sort
	argUp, argDown      = "up", "down"      // lex.Growth and lex.Versus
	argNever, argExcept = "never", "except" // lex.Not
	argNone             = "none"            // lex.Not
	argNarrow, argSplit = "narrow", "split" // lex.Again
	argSince, argAfter  = "since", "after"  // lex.Bound
	argBefore, argUntil = "before", "until" // lex.Bound
	argEach             = "each"            // lex.By
	argOwn              = "own"             // lex.Them
	argSelling          = "sales,seller"    // lex.Trade
	argOf               = "of"              // lex.Amount
	argClause           = "clause"          // lex.Which
	argEither           = "either"          // lex.Amount
	argThings           = "things"          // lex.Count
	argTimes            = "times"           // lex.Rows
)
