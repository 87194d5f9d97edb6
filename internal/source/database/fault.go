package database

import "fmt"

// Fault is the cause of a failure. The errors of a Conn match theirs: errors.Is(err, database.Gone).
type Fault string

func (f Fault) Error() string { return string(f) }

// Of marks an error as having this cause.
func (f Fault) Of(err error) error { return fmt.Errorf("%w: %w", f, err) }

// The faults.
const (
	Unknown       Fault = ""
	Down          Fault = "down"
	UnknownHost   Fault = "unknown host"
	Silent        Fault = "no answer"
	Dropped       Fault = "connection lost"
	WrongPassword Fault = "wrong password"
	NotAdmitted   Fault = "not admitted" // the account is locked or expired, or may not connect from here
	NoDatabase    Fault = "no such database"
	NoTLS         Fault = "no TLS"
	NeedsTLS      Fault = "needs TLS"
	Untrusted     Fault = "untrusted certificate"
	Slow          Fault = "slow"
	Stopped       Fault = "stopped by the server"
	Denied        Fault = "short of a permission"
	Gone          Fault = "table or column gone" // the schema is worth reading again
	Crowded       Fault = "too many connections"
	Exhausted     Fault = "out of memory or space"
	BadValue      Fault = "bad value" // an overflow, or a value that cannot be converted
	HungUp        Fault = "hung up while connecting"
	Busy          Fault = "no free connection"
	Empty         Fault = "nothing to read"
	Stranger      Fault = "not this kind of server"
	Writes        Fault = "not read-only"
)

// ByCode turns lists of a server's error codes into a table to look them up in.
func ByCode[Code comparable](codes map[Fault][]Code) map[Code]Fault {
	faults := map[Code]Fault{}
	for fault, list := range codes {
		for _, code := range list {
			faults[code] = fault
		}
	}
	return faults
}
