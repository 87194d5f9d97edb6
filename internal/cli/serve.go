package cli

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"time"

	"assay/internal/api"
	"assay/internal/app"
	"assay/internal/auth"
	"assay/internal/auth/sso"
	"assay/internal/notify"
	"assay/internal/switches"
)

type serveCommand struct {
	dataFlags
	plannerFlags
	serverFlags
	serviceFlags
	backupFlags
	NoJobs         bool     `env:"ASSAY_NO_JOBS" group:"Server" help:"Leave the jobs to a worker."`
	Listen         string   `env:"ASSAY_LISTEN" default:"127.0.0.1:8080" placeholder:"ADDR" group:"Server" help:"The address to listen on: ${default}."`
	TLSCert        string   `env:"ASSAY_TLS_CERT" placeholder:"FILE" group:"Server" help:"The certificate chain, as PEM."`
	TLSKey         string   `env:"ASSAY_TLS_KEY" placeholder:"FILE" group:"Server" help:"The certificate's key, as PEM."`
	TrustedProxies []string `env:"ASSAY_TRUSTED_PROXIES" placeholder:"RANGE" group:"Server" help:"The proxies that provide TLS."`
	OIDCIssuer     string   `name:"oidc-issuer" env:"ASSAY_OIDC_ISSUER" placeholder:"URL" group:"Sign-in" help:"The identity provider."`
	OIDCClientID   string   `name:"oidc-client-id" env:"ASSAY_OIDC_CLIENT_ID" placeholder:"ID" group:"Sign-in" help:"Assay's client id there."`
	OIDCLabel      string   `name:"oidc-label" env:"ASSAY_OIDC_LABEL" placeholder:"NAME" group:"Sign-in" help:"The provider's name on the sign-in page."`
	OpenAPI        bool     `name:"openapi" group:"Server" help:"Print the OpenAPI document, and serve nothing."`
}

// serviceFlags are what a server and a worker must both be told.
type serviceFlags struct {
	PublicURL         string `env:"ASSAY_PUBLIC_URL" placeholder:"URL" group:"Server" help:"The address that colleagues use."`
	SMTPURL           string `name:"smtp-url" env:"ASSAY_SMTP_URL" placeholder:"URL" group:"Mail" help:"The server that notices are mailed through."`
	MailFrom          string `env:"ASSAY_MAIL_FROM" placeholder:"ADDRESS" group:"Mail" help:"Whom the mail comes from."`
	SwitchesOFREP     string `name:"switches-ofrep" env:"ASSAY_SWITCHES_OFREP" placeholder:"URL" group:"Switches" help:"A service, such as flagd, that drives the switches."`
	SwitchesFlagsmith string `env:"ASSAY_SWITCHES_FLAGSMITH" placeholder:"URL" group:"Switches" help:"Flagsmith's API, if it drives them."`
	AuditDays         count  `env:"ASSAY_AUDIT_DAYS" placeholder:"400" group:"Server" help:"How long the audit log keeps an entry."`
	allowanceFlags
}

func (f serviceFlags) serving() app.Serving {
	return app.Serving{Mail: notify.MailSettings{URL: f.SMTPURL, From: f.MailFrom, Password: os.Getenv("ASSAY_SMTP_PASSWORD")},
		Switches:  switches.Service{OFREP: f.SwitchesOFREP, Flagsmith: f.SwitchesFlagsmith, Key: os.Getenv("ASSAY_SWITCHES_KEY")},
		AuditDays: int(f.AuditDays), ModelAllowance: f.ModelAllowance.limit}
}

// serverFlags are what both servers take. Secrets have no flag.
type serverFlags struct {
	AllowNetworks []string `env:"ASSAY_ALLOW_NETWORKS" placeholder:"RANGE" group:"Server" help:"Inner addresses that members may connect Assay to."`
	AskRate       count    `env:"ASSAY_ASK_RATE" placeholder:"12000" group:"Server" help:"How many questions a member may ask in a minute."`
	Log           string   `env:"ASSAY_LOG" enum:"file,stderr" default:"file" group:"Server" help:"Where the log goes: ${enum}."`
	Grace         duration `env:"ASSAY_GRACE" default:"25s" group:"Server" help:"How long work in progress has to finish at a shutdown."`
	DiskCache     size     `env:"ASSAY_DISK_CACHE" placeholder:"10GiB" group:"Server" help:"With a bucket, the disk for copies of its files, and again for imports."`
	UploadQuota   size     `env:"ASSAY_UPLOAD_QUOTA" placeholder:"100GiB" group:"Server" help:"The most that one organization's uploads may hold."`
	MaxRows       count    `env:"ASSAY_MAX_ROWS" placeholder:"500" group:"Server" help:"The most rows that an answer holds."`
}

func (c *serveCommand) run() int {
	run := server{serverFlags: c.serverFlags, settings: c.settings(output{MaxRows: c.MaxRows}, c.plannerFlags), greet: greetOperator}
	if c.OpenAPI {
		return printDocument()
	}
	run.serving = c.serving()
	run.serving.NoJobs, run.serving.Backups = c.NoJobs, c.schedule()
	run.serving.OIDC = sso.Settings{Issuer: c.OIDCIssuer, ClientID: c.OIDCClientID, Label: c.OIDCLabel,
		ClientSecret: os.Getenv("ASSAY_OIDC_CLIENT_SECRET")}
	listener, err := api.Listen(api.Site{Listen: c.Listen, PublicURL: c.PublicURL, TLSCert: c.TLSCert, TLSKey: c.TLSKey,
		TrustedProxies: c.TrustedProxies, MetricsToken: os.Getenv("ASSAY_METRICS_TOKEN"), AsksPerMinute: int(c.AskRate)})
	if err != nil {
		return output{}.refuse(c.Home, err)
	}
	return run.on(listener)
}

func greetOperator(ctx context.Context, s *app.Server) error {
	setup, err := s.Accounts.SetupLink(ctx, auth.FirstOrganization)
	if err != nil {
		return err
	}
	greeting := "Assay is at " + s.Serving.URL + "\n"
	if setup != "" {
		greeting += "Open this link to become the first admin. It works once:\n  " + s.Serving.URL + setup + "\n"
	}
	fmt.Print(greeting)
	return nil
}

func printDocument() int {
	// The routes do not depend on what is stored, so the user's own home is left alone.
	home, err := os.MkdirTemp("", "assay-openapi-")
	if err != nil {
		return output{}.refuse(home, err)
	}
	defer os.RemoveAll(home)
	ctx, settings := context.Background(), app.Settings{Home: home}
	s, err := app.NewServer(ctx, settings, app.Serving{})
	if err != nil {
		return output{}.refuse(settings.Home, err)
	}
	defer s.Close(ctx)
	return afterWriting(exitAnswered, writeJSON(api.Describe(s)))
}

// server is one run of `assay serve` or `assay demo`.
type server struct {
	serverFlags
	settings app.Settings
	serving  app.Serving
	// greet is the last step before requests are answered.
	greet func(context.Context, *app.Server) error
}

// on serves until Ctrl-C or SIGTERM, which is a server's usual end and no failure.
func (r server) on(listener *api.Listener) int {
	defer listener.Close()
	return r.until(listener.URL(), func(ctx context.Context, s *app.Server) error {
		return listener.Serve(ctx, s, time.Duration(r.Grace))
	})
}

// until starts a server whose users are at an address, and hands it to serve, which closes it.
func (r server) until(address string, serve func(context.Context, *app.Server) error) int {
	r.serving.URL, r.serving.AllowNetworks, r.serving.SecretKeys = address, r.AllowNetworks, secretKeys()
	r.settings.Shared.CacheBytes, r.serving.UploadQuota = int64(r.DiskCache), int64(r.UploadQuota)
	if r.Log == "stderr" {
		r.serving.Log = slog.New(slog.NewJSONHandler(os.Stderr, nil))
	}
	attending := newAttendant(&r.settings)
	var err error
	attending.attend(func(ctx context.Context) {
		var s *app.Server
		if s, err = app.NewServer(ctx, r.settings, r.serving); err != nil {
			return
		}
		err = s.Start(ctx)
		if attending.progress.End(); err == nil {
			err = r.greet(ctx, s)
		}
		if err != nil {
			s.Close(ctx)
			return
		}
		err = serve(ctx, s)
	})
	if err != nil {
		return output{}.refuse(r.settings.Home, err)
	}
	return exitAnswered
}
