package snowflake

import (
	"database/sql/driver"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/snowflakedb/gosnowflake/v2"

	"assay/internal/problem"
	"assay/internal/source/database"
)

// missing is Snowflake's one error for an object that does not exist and for one that the role may not see.
const missing = 2003

var faults = database.ByCode(map[database.Fault][]int{
	database.WrongPassword: {390100, 390144, 390303, 390318, 394300, 394304, 394400},
	database.NotAdmitted:   {390101, 390102, 390106, 390186, 390189, 390197, 390422, 390432, 390913, 394507, 394508},
	database.NoDatabase:    {390201},
	database.Denied:        {3001},
	database.Gone:          {missing, 904, 2037, 2057},
	database.Slow:          {630},
	database.Stopped:       {604},
	database.BadValue:      {100035, 100038, 100040, 100046, 100051},
	database.Down:          {gosnowflake.ErrCodeServiceUnavailable},
	database.Dropped:       {gosnowflake.ErrFailedToGetChunk},
})

func (*engine) Diagnose(err error) (database.Fault, string) {
	failure, ok := errors.AsType[*gosnowflake.SnowflakeError](err)
	switch {
	case ok && failure.Number == missing && strings.Contains(failure.Message, "Database '"):
		return database.NoDatabase, failure.Message
	case ok && len(failure.MessageArgs) > 0: // the driver's words, and not the server's
		return faults[failure.Number], ""
	case ok:
		return faults[failure.Number], failure.Message
	case errors.Is(err, http.ErrSchemeMismatch):
		return database.NoTLS, ""
	// When its retries run out, the driver gives the status only as text.
	case strings.Contains(err.Error(), "HTTP Status: 429"):
		return database.Crowded, ""
	case strings.Contains(err.Error(), "HTTP Status: 5"):
		return database.Down, ""
	}
	return database.Unknown, ""
}

func number(err error) int {
	if failure, ok := errors.AsType[*gosnowflake.SnowflakeError](err); ok {
		return failure.Number
	}
	return 0
}

// signedOut asks for a new session when the server has ended this one, and so ran nothing.
func signedOut(err error) error {
	switch number(err) {
	case 390104, 390111, 390114:
		return fmt.Errorf("%w: %w", driver.ErrBadConn, err)
	}
	return err
}

// worded explains the refusals that no other engine has.
func worded(err error) error {
	var refusal *problem.Error
	switch number(err) {
	case 606, 90064:
		refusal = problem.New("Snowflake did not run the query.",
			"No warehouse is chosen, or it is suspended, or the role may not use it.",
			"Name a warehouse that resumes by itself, and grant the role USAGE on it.")
	case 90073:
		refusal = problem.New("Snowflake did not run the query.", "The warehouse has used up its quota of credits.",
			"Ask the account's administrator to raise its resource monitor.").OfKind(problem.TooFast)
	case gosnowflake.ErrCodeFailedToConnect, gosnowflake.ErrFailedToAuth:
		refusal = problem.New("Snowflake did not let Assay sign in.", "There is no such account, or it is not reached at this address.",
			"Give the account's identifier as Snowsight shows it, such as myorg-myaccount.")
	default:
		return err
	}
	return refusal.See(docsPage).Because(database.NotAdmitted.Of(err))
}
