package store_test

import (
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"assay/internal/store"
	"assay/internal/store/storetest"
)

func touch(t *testing.T, s *store.Store) error {
	return s.Write(t.Context(), func(*sql.Tx) error { return nil })
}

func wantError(t *testing.T, err error, says, hides string) {
	t.Helper()
	if all := fmt.Sprint(err, errors.Unwrap(err)); !strings.Contains(all, says) || strings.Contains(all, hides) {
		t.Errorf("got %s, want %q and not %q", all, says, hides)
	}
}

func TestAMalformedAddressIsRefusedWithoutItsPassword(t *testing.T) {
	t.Parallel()
	for _, address := range []string{
		"mysql://assay:hunter2@db/assay", "host=db password=hunter2", "postgres://assay:hunter2%zz@db/assay",
		"postgres://assay:12/hunter2@db/assay", "postgres://assay:12#hunter2@db/assay",
		"postgres://assay:hunter2@db/assay?sslmode=maybe",
	} {
		_, err := store.OnPostgres(address)
		wantError(t, err, "ASSAY_DATABASE_URL cannot be read", "hunter2")
	}
}

func TestPostgresErrorsNameTheirCause(t *testing.T) {
	t.Parallel()
	address := storetest.PostgresURL(t)
	for says, change := range map[string]func(*url.URL){
		"refused the user or the password": func(u *url.URL) { u.User = url.UserPassword("assay", "hunter2") },
		"no database or schema":            func(u *url.URL) { u.Path = "/elsewhere" },
		"does not let this user write":     func(u *url.URL) { u.RawQuery += "&default_transaction_read_only=on" },
	} {
		u, _ := url.Parse(address)
		change(u)
		password, _ := u.User.Password()
		wantError(t, touch(t, storetest.At(t, u.String())()), says, password)
	}
}

func TestAnOutageEndsAndItsLocksComeBack(t *testing.T) {
	t.Parallel()
	direct := storetest.PostgresURL(t)
	address, relay := storetest.Relayed(t, direct)
	s, rival := storetest.At(t, address)(), storetest.At(t, direct)()
	unlock, err := s.Lock(t.Context(), "mine")
	if err != nil {
		t.Fatal(err)
	}
	awaitLock := func(wantFree bool) {
		t.Helper()
		for range 600 {
			release, isFree, err := rival.TryLock(t.Context(), "mine")
			if isFree {
				release()
			}
			if err == nil && isFree == wantFree {
				return
			}
			time.Sleep(100 * time.Millisecond)
		}
		t.Fatalf("the lock is never free = %v", wantFree)
	}
	relay.Cut()
	awaitLock(true)
	wantError(t, touch(t, s), "could not be reached", "postgres://")
	relay.Restore()
	awaitLock(false)
	if err := touch(t, s); err != nil {
		t.Error(err)
	}
	unlock()
	awaitLock(true)
}
