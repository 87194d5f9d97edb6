package sqlserver

import (
	"errors"

	mssql "github.com/microsoft/go-mssqldb"

	"assay/internal/source/database"
)

// faults goes by the server's error number. Those past 10,000 that start with 10 or 40 are Azure's.
var faults = database.ByCode(map[database.Fault][]int32{
	database.WrongPassword: {18452, 18456},
	database.NotAdmitted:   {978, 979, 17892, 18470, 18486, 18487, 18488, 40615},
	database.NoDatabase:    {911, 4060},
	database.Down:          {922, 927, 942, 17142, 18401, 40613},
	database.Crowded:       {10928, 10929, 17809},
	database.Denied:        {229, 230, 262, 297, 300, 916},
	database.Gone:          {207, 208, 4413},
	database.Slow:          {1222},
	database.Stopped:       {596, 1205, 8649},
	database.Dropped:       {6005, 40197},
	database.Exhausted:     {701, 802, 1101, 1105, 8645, 9002},
	database.BadValue:      {220, 241, 242, 245, 248, 517, 535, 8114, 8115, 8134, 8169},
	database.Writes:        {3906},
})

// Diagnose goes by the first error that it knows: a missing database is followed by "Login failed".
func (*engine) Diagnose(err error) (database.Fault, string) {
	said, ok := errors.AsType[mssql.Error](err)
	if _, broken := errors.AsType[mssql.StreamError](err); broken && !ok {
		return database.Dropped, ""
	}
	for _, one := range append(said.All, said) {
		if fault, known := faults[one.Number]; known {
			return fault, one.Message
		}
	}
	return database.Unknown, said.Message
}
