package postgres

import (
	"cmp"
	"errors"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"assay/internal/source/database"
)

// faults goes by SQLSTATE, or by its class of two letters.
var faults = map[string]database.Fault{
	"08": database.Dropped, "22": database.BadValue, "25006": database.Writes,
	"28000": database.NotAdmitted, "28P01": database.WrongPassword, "3D000": database.NoDatabase,
	"3F000": database.Gone, "42P01": database.Gone, "42703": database.Gone, "42501": database.Denied,
	"40": database.Stopped, "53": database.Exhausted, "53300": database.Crowded, "55P03": database.Slow,
	"57": database.Stopped, "57P01": database.Dropped, "57P02": database.Dropped, "57P03": database.Down,
}

func (*engine) Diagnose(err error) (database.Fault, string) {
	connecting, _ := errors.AsType[*pgconn.ConnectError](err)
	said, ok := errors.AsType[*pgconn.PgError](err)
	switch {
	case !ok && strings.HasSuffix(err.Error(), "server refused TLS connection"): // under prefer, another attempt follows
		return database.NoTLS, ""
	case !ok && connecting != nil && strings.Contains(err.Error(), "invalid body length"):
		return database.Stranger, ""
	case !ok:
		return database.Unknown, ""
	case said.Code == "57014" && !strings.Contains(said.Message, "user request"):
		return database.Slow, said.Message
	case said.Code == "28000" && strings.Contains(said.Message, "client certificate"),
		said.Code == "28000" && strings.Contains(said.Message, "pg_hba.conf") && connecting != nil &&
			connecting.Config.TLSConfig == nil:
		return database.NeedsTLS, said.Message
	}
	return cmp.Or(faults[said.Code], faults[said.Code[:min(2, len(said.Code))]]), said.Message
}
