package llm

// Failure is the kind of a failed call. Test for one with errors.Is.
type Failure string

// The ways in which a call fails.
const (
	ErrUnauthorized Failure = "the key was rejected"
	ErrNoSuchModel  Failure = "the model was not found"
	ErrRateLimited  Failure = "the rate limit was reached"
	ErrServer       Failure = "the server failed"
	ErrRejected     Failure = "the request was rejected"
	ErrUnreachable  Failure = "the server could not be reached"
	ErrTimeout      Failure = "the call timed out"
	ErrOverflow     Failure = "the prompt exceeds the context window"
	ErrRefused      Failure = "the model refused"
	ErrCut          Failure = "the reply was cut off"
	ErrLength       Failure = "the reply reached the token limit"
	ErrTooLarge     Failure = "the reply is too large"
	ErrEmpty        Failure = "the reply is empty"
	// ErrOverBudget means that a Meter kept the call from being made.
	ErrOverBudget Failure = "the budget is spent"
)

func (f Failure) Error() string { return string(f) }
