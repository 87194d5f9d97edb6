package storetest

import (
	"context"
	"io"
	"net"
	"sync"
	"testing"
)

// Relay stands between Assay and a test's own server, so that the test can take that server away.
type Relay struct {
	// Address is the relay's host and port.
	Address string

	mu   sync.Mutex
	up   context.Context
	drop context.CancelFunc
}

// NewRelay passes connections on to a host and port until the test ends.
func NewRelay(t testing.TB, to string) *Relay {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	r := &Relay{Address: listener.Addr().String()}
	r.Restore()
	t.Cleanup(func() {
		r.Cut()
		_ = listener.Close()
	})
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			go r.pass(near, to)
		}
	}()
	return r
}

func (r *Relay) pass(near net.Conn, to string) {
	defer near.Close()
	r.mu.Lock()
	ctx, end := context.WithCancel(r.up)
	r.mu.Unlock()
	defer end()
	far, err := (&net.Dialer{}).DialContext(ctx, "tcp", to)
	if err != nil {
		return
	}
	defer far.Close()
	for from, into := range map[net.Conn]net.Conn{near: far, far: near} {
		go func() {
			_, _ = io.Copy(into, from)
			end()
		}()
	}
	<-ctx.Done()
}

// Cut ends every connection, and each new one until Restore.
func (r *Relay) Cut() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.drop()
}

// Restore lets connections through again.
func (r *Relay) Restore() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.up, r.drop = context.WithCancel(context.Background())
}
