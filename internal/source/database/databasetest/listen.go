package databasetest

import (
	"net"
	"sync"
	"testing"
)

// Listener serves loopback connections until the test ends.
type Listener struct {
	net.Listener
	mu    sync.Mutex
	conns []net.Conn
}

// Listen calls serve for each connection, and then closes it.
func Listen(t testing.TB, serve func(net.Conn)) *Listener {
	t.Helper()
	socket, err := net.Listen("tcp", "127.0.0.1:0")
	Must(t, err)
	l := &Listener{Listener: socket}
	t.Cleanup(func() {
		_ = l.Close()
		l.HangUp()
	})
	go func() {
		for {
			conn, err := l.Accept()
			if err != nil {
				return
			}
			l.mu.Lock()
			l.conns = append(l.conns, conn)
			l.mu.Unlock()
			go func() {
				defer conn.Close()
				serve(conn)
			}()
		}
	}()
	return l
}

// HangUp closes the connections so far, as a restart does.
func (l *Listener) HangUp() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, conn := range l.conns {
		_ = conn.Close()
	}
}

// Accepted counts the connections so far.
func (l *Listener) Accepted() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.conns)
}
