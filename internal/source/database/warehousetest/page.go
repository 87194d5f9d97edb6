package warehousetest

import (
	"net"
	"testing"

	"assay/internal/egress"
	"assay/internal/source/database"
	"assay/internal/source/database/databasetest"
)

// OpenAsPage connects to a form's values until the test ends, through a guard that allows 127.0.0.1.
func OpenAsPage(t testing.TB, kind *database.Kind, values map[string]string) *database.Conn {
	t.Helper()
	address, err := kind.Fill(values, database.Page)
	databasetest.Must(t, err)
	guard, err := egress.New([]string{"127.0.0.1"})
	databasetest.Must(t, err)
	conn, err := database.Open(address, guard, Patient)
	databasetest.Must(t, err)
	t.Cleanup(func() { databasetest.Must(t, conn.Close()) })
	return conn
}

// Forbidden listens on another loopback address, which that guard does not allow, and fails the test if it is reached.
func Forbidden(t testing.TB) (hostPort string) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.2:0")
	if err != nil {
		t.Skipf("this machine has only one loopback address: %v", err)
	}
	t.Cleanup(func() { databasetest.Must(t, listener.Close()) })
	go func() {
		if conn, err := listener.Accept(); err == nil {
			t.Error("a connection passed the guard")
			_ = conn.Close()
		}
	}()
	return listener.Addr().String()
}
