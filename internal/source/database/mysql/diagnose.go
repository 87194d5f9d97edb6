package mysql

import (
	"errors"
	"strings"

	mysqldriver "github.com/go-sql-driver/mysql"

	"assay/internal/source/database"
)

// faults goes by the server's error number. Those past 1900 are MySQL's or MariaDB's alone.
var faults = database.ByCode(map[database.Fault][]uint16{
	database.WrongPassword: {1045, 1698},
	database.NotAdmitted:   {1129, 1130, 1820, 1862, 3118, 3955, 4150, 4151},
	database.NoDatabase:    {1044, 1049},
	database.NeedsTLS:      {3159},
	database.Crowded:       {1040, 1203, 1226},
	database.Denied:        {1142, 1143, 1227, 1370, 1449},
	database.Gone:          {1054, 1146, 1356},
	database.Slow:          {1205, 1969, 3024},
	database.Stopped:       {1028, 1104, 1213, 1317},
	database.Dropped:       {1053, 1927},
	database.Exhausted:     {1021, 1037, 1038, 1041, 1114},
	database.BadValue:      {1264, 1292, 1690},
	database.Writes:        {1792},
})

func (*engine) Diagnose(err error) (database.Fault, string) {
	if said, ok := errors.AsType[*mysqldriver.MySQLError](err); ok {
		return faults[said.Number], said.Message
	}
	switch {
	case errors.Is(err, mysqldriver.ErrNoTLS):
		return database.NoTLS, ""
	case errors.Is(err, mysqldriver.ErrCleartextPassword):
		return database.NeedsTLS, ""
	case errors.Is(err, mysqldriver.ErrInvalidConn):
		return database.Dropped, ""
	}
	return database.Unknown, ""
}

// connectFault names the errors that mean something else before a session exists.
func connectFault(err error) error {
	switch {
	case errors.Is(err, mysqldriver.ErrInvalidConn):
		return database.HungUp.Of(err)
	case errors.Is(err, mysqldriver.ErrPktSync), errors.Is(err, mysqldriver.ErrMalformPkt),
		strings.Contains(err.Error(), "protocol version"):
		return database.Stranger.Of(err)
	}
	return err
}
