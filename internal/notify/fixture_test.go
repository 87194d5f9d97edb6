package notify

import (
	"context"
	"database/sql"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/mail"
	"net/textproto"
	"strings"
	"testing"
	"time"

	"assay/internal/access"
	"assay/internal/auth"
	"assay/internal/egress"
	"assay/internal/jobs"
	"assay/internal/locale"
	"assay/internal/paging"
	"assay/internal/secret"
	"assay/internal/store/storetest"
)

// office is a service with an admin who reads English and a member who reads Indonesian.
type office struct {
	*Service
	t             *testing.T
	accounts      *auth.Accounts
	admin, member auth.Caller
}

func open(t *testing.T, opener storetest.Opener, settings MailSettings) *office {
	t.Helper()
	log := slog.New(slog.DiscardHandler)
	c := Config{Store: opener(), Mail: settings, URL: "https://assay.example", Now: time.Now}
	c.Grants = func(context.Context, auth.Caller) (access.Grants, error) { return access.Whole("shared"), nil }
	c.Jobs = get(jobs.Open(t.Context(), c.Store, log))(t)
	c.Secrets = get(secret.New(t.TempDir(), nil))(t)
	c.Egress = get(egress.New([]string{"loopback"}))(t)
	o := &office{Service: get(New(c))(t), t: t, accounts: auth.NewAccounts(c.Store, time.Now, log)}
	id := get(o.accounts.CreateOrganization(t.Context(), "Office"))(t).ID
	o.admin = get(o.accounts.AddMember(t.Context(), id, auth.Newcomer{Name: "A", Email: "a@example.com", Role: auth.Admin}))(t)
	o.member = get(o.accounts.AddMember(t.Context(), id,
		auth.Newcomer{Name: "M", Email: "m@example.com", Role: auth.Member, Language: locale.Indonesian}))(t)
	must(t, c.Jobs.Start(t.Context()))
	t.Cleanup(func() { must(t, c.Jobs.Stop(context.Background())) })
	return o
}

func (o *office) notice(id, title string, to ...auth.Caller) Notice {
	n := Notice{Organization: o.admin.Organization, ID: id, Severity: Warning, Link: "/monitors/1",
		Words: func(l locale.Language) Text { return Text{Title: title, Body: "in " + string(l) + ": " + title} }}
	for _, member := range to {
		n.Recipients = append(n.Recipients, member.ID)
	}
	return n
}

func (o *office) send(n Notice, channels ...Channel) {
	o.t.Helper()
	for _, c := range channels {
		n.Channels = append(n.Channels, c.ID)
	}
	must(o.t, o.config.Store.Write(o.t.Context(), func(tx *sql.Tx) error { return o.Send(o.t.Context(), tx, n) }))
}

func (o *office) listed(caller auth.Caller) []Listed {
	return get(o.List(o.t.Context(), caller, paging.Request{}))(o.t).Items
}

// settled waits until no delivery waits, and returns those that failed.
func (o *office) settled() []Delivery {
	o.t.Helper()
	for count := 1; count > 0; time.Sleep(10 * time.Millisecond) {
		must(o.t, o.config.Store.Read(o.t.Context(), func(db *sql.DB) error {
			return db.QueryRowContext(o.t.Context(), "SELECT count(*) FROM deliveries WHERE state = 'waiting'").Scan(&count)
		}))
	}
	return get(o.Undelivered(o.t.Context(), o.admin, paging.Request{}))(o.t).Items
}

type posted struct {
	header http.Header
	body   []byte
}

// receiver adds a channel whose server answers with some statuses in turn, and then with 200.
func (o *office) receiver(kind Kind, statuses ...int) (Channel, chan posted) {
	got := make(chan posted, 20)
	next := make(chan int, len(statuses))
	for _, status := range statuses {
		next <- status
	}
	close(next)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		got <- posted{r.Header, body}
		if status, ok := <-next; ok {
			w.Header().Set("Location", "/moved")
			w.WriteHeader(status)
		}
	}))
	o.t.Cleanup(server.Close)
	wanted := NewChannel{Kind: kind, Name: server.URL, URL: server.URL + "/private"}
	return get(o.AddChannel(o.t.Context(), o.admin, wanted))(o.t), got
}

// postOffice is a mail server on loopback, without TLS.
type postOffice struct {
	address string
	letters chan *mail.Message
	logins  chan string
	// verdicts answer the first letters, and 250 the rest.
	verdicts chan string
}

func newPostOffice(t *testing.T, verdicts ...string) *postOffice {
	t.Helper()
	listener := get(net.Listen("tcp", "127.0.0.1:0"))(t)
	t.Cleanup(func() { _ = listener.Close() })
	p := &postOffice{listener.Addr().String(), make(chan *mail.Message, 20), make(chan string, 20), make(chan string, 20)}
	for _, verdict := range verdicts {
		p.verdicts <- verdict
	}
	close(p.verdicts)
	go func() {
		for connection, err := listener.Accept(); err == nil; connection, err = listener.Accept() {
			go p.serve(textproto.NewConn(connection))
		}
	}()
	return p
}

func (p *postOffice) settings() MailSettings {
	return MailSettings{URL: "smtp://assay%40example.com@" + p.address, Password: "open sesame", From: "Assay <assay@example.com>"}
}

func (p *postOffice) serve(c *textproto.Conn) {
	defer c.Close()
	for reply := "220 ready"; c.PrintfLine("%s", reply) == nil; {
		line, err := c.ReadLine()
		if err != nil {
			return
		}
		verb, rest, _ := strings.Cut(line, " ")
		switch reply = "250 ok"; verb {
		case "EHLO":
			reply = "250-here\r\n250 AUTH PLAIN"
		case "AUTH":
			p.logins <- rest
			reply = "235 ok"
		case "QUIT":
			reply = "221 bye"
		case "DATA":
			_ = c.PrintfLine("354 go on")
			text, _ := c.ReadDotBytes()
			letter, _ := mail.ReadMessage(strings.NewReader(string(text)))
			p.letters <- letter
			if verdict, ok := <-p.verdicts; ok {
				reply = verdict
			}
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func get[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		must(t, err)
		return value
	}
}

func same[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
