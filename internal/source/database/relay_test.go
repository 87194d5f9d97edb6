package database_test

import (
	"crypto/tls"
	"io"
	"net"
	"net/url"
	"sync/atomic"
	"testing"

	"assay/internal/query"
	"assay/internal/source/database/databasetest"
)

// relay stands before a real server, to count round trips, hang up, and end TLS with a test's own certificate.
type relay struct {
	*databasetest.Listener
	// url has no options.
	url string
	// trips counts the times that the client spoke after the server.
	trips    atomic.Int64
	answered atomic.Bool
}

func newRelay(t *testing.T, db *databasetest.DB, config *tls.Config) *relay {
	t.Helper()
	address, _ := url.Parse(db.URL)
	r, behind := &relay{}, address.Host
	r.Listener = databasetest.Listen(t, func(client net.Conn) {
		server, err := net.Dial("tcp", behind)
		if err != nil {
			return
		}
		defer server.Close()
		switch {
		case config == nil:
		case db.Dialect == query.Postgres:
			_, _ = io.ReadFull(client, make([]byte, 8))
			_, _ = client.Write([]byte("S"))
			client = tls.Server(client, config)
		default:
			client = signInToMySQL(client, server, config)
		}
		go func() {
			_, _ = io.Copy(client, heard{server, func() { r.answered.Store(true) }})
			_ = client.Close()
		}()
		_, _ = io.Copy(server, heard{client, func() {
			if r.answered.Swap(false) {
				r.trips.Add(1)
			}
		}})
	})
	address.Host, address.RawQuery = r.Addr().String(), ""
	r.url = address.String()
	return r
}

type heard struct {
	from io.Reader
	tell func()
}

func (h heard) Read(p []byte) (int, error) {
	n, err := h.from.Read(p)
	h.tell()
	return n, err
}

// mysqlPacket reads a length of 3 bytes, a sequence number, and the rest.
func mysqlPacket(from io.Reader) []byte {
	head := make([]byte, 4)
	_, _ = io.ReadFull(from, head)
	body := make([]byte, int(head[0])|int(head[1])<<8)
	_, _ = io.ReadFull(from, body)
	return append(head, body...)
}

// signInToMySQL offers TLS in the server's name, and hides from the server the packet that asks for it.
func signInToMySQL(client, server net.Conn, config *tls.Config) net.Conn {
	const offersTLS = 0x08 // in the second byte of the capabilities
	greeting := mysqlPacket(server)
	endOfVersion := 5
	for greeting[endOfVersion] != 0 {
		endOfVersion++
	}
	greeting[endOfVersion+15] |= offersTLS
	_, _ = client.Write(greeting)
	mysqlPacket(client)
	client = tls.Server(client, config)
	if login := mysqlPacket(client); len(login) > 5 {
		login[3], login[5] = 1, login[5]&^offersTLS
		_, _ = server.Write(login)
		answer := mysqlPacket(server)
		answer[3]++
		_, _ = client.Write(answer)
	}
	return client
}
