package database

import (
	"fmt"

	"assay/internal/problem"
)

// problem words a fault of the kind of database with this title.
func (f Fault) problem(title string, limits Limits) *problem.Error {
	if shown := f.ofConnecting(title); shown != nil {
		return shown
	}
	failed := fmt.Sprintf("The query failed on %s.", title)
	switch f {
	case Slow:
		return problem.New(fmt.Sprintf("%s took too long to answer.", title),
			fmt.Sprintf("The query timed out, and was stopped after %s.", limits.Timeout),
			"Narrow the query, keep a local copy, or raise --query-timeout (ASSAY_QUERY_TIMEOUT).")
	case Busy:
		return problem.New(fmt.Sprintf("%s took too long to answer.", title),
			fmt.Sprintf("All %d of Assay's connections to it were busy with other queries.", limits.Connections),
			"Ask again in a moment, or keep a local copy.")
	case Empty:
		return problem.New(fmt.Sprintf("There is nothing to read on %s.", title),
			"The database has no tables, or the user has no permission to read any.",
			"Check the database and schemas in the address, and run the grants that assay doctor prints.")
	case Dropped:
		return problem.New(failed, "The connection was lost, as when a server restarts.", "Ask again in a moment.")
	case Stopped:
		return problem.New(failed, "The server or its administrator stopped it.", "Ask again. If it repeats, keep a local copy.")
	case Denied:
		return problem.New(failed, "The database user lacks a permission.",
			"Ask the database's administrator to run the grants that assay doctor prints.")
	case Gone:
		return problem.New(failed, "A table or column that it reads no longer exists.", "Sync the source, and ask again.")
	case Exhausted:
		return problem.New(failed, "The server ran out of memory or disk space for it.", "Narrow the query, or keep a local copy.")
	case BadValue:
		return problem.New(failed, "A value is out of range, or cannot be converted.",
			"Filter that value out, or correct it in the database.")
	case Writes:
		return problem.New(failed, "It would change data, and Assay's sessions are read-only.",
			"Leave out views that call a function that writes.")
	}
	return problem.New(failed, "The server's error is in the log, under the trace id.",
		"Try again. If it repeats, report it with that log entry.")
}

func (f Fault) ofConnecting(title string) *problem.Error {
	cannot := fmt.Sprintf("Assay cannot connect to %s.", title)
	return map[Fault]*problem.Error{
		Down: problem.New(cannot, "The connection was refused: the server is down, starting, or not at that host and port.",
			"Check that it is running, and the host and port."),
		UnknownHost: problem.New(cannot, "The host's name was not found.",
			"Check its spelling, and that Assay's machine can look it up."),
		Silent: problem.New(cannot, "The connection timed out with no answer.",
			"Check the host and port, and that a firewall lets Assay's machine through."),
		HungUp: problem.New(cannot, "The server closed the connection before signing in: it may be down, or of another kind.",
			"Check that it is running, and the host and port."),
		Stranger: problem.New(cannot, "What answers at that host and port is another kind of server.",
			"Check the port, and the kind of database."),
		WrongPassword: problem.New(cannot, "The server refused the user name, or its password or key.",
			"Enter them again, and check that the user may connect from Assay's machine."),
		NotAdmitted: problem.New(cannot, "The account is locked or expired, or may not connect from Assay's machine.",
			"Ask the database's administrator to let it in."),
		NoDatabase: problem.New(cannot, "The database does not exist, or the user may not open it.",
			"Check its name, and the user's grants."),
		NoTLS: problem.New(cannot, "The server does not offer TLS, so the password and the data would travel unencrypted.",
			"Turn TLS on in the server. On a network that you trust, set sslmode=disable."),
		NeedsTLS: problem.New(cannot, "The server demands TLS, or a client certificate that it trusts.",
			"Set sslmode=verify-full, and give a client certificate if you were issued one."),
		Untrusted: problem.New(cannot,
			"The server's TLS certificate is expired, is for another host, or is from an authority that is not trusted.",
			"Give the certificate of its authority. If it only names another host, also set sslmode=verify-ca."),
		Crowded: problem.New(cannot, "The server has too many connections.", "Ask again in a moment, or have its limit raised."),
	}[f]
}
