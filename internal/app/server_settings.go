package app

import (
	"log/slog"
	"time"

	"assay/internal/auth/sso"
	"assay/internal/backup"
	"assay/internal/notify"
	"assay/internal/store"
	"assay/internal/switches"
)

// Serving is what only a server is told.
type Serving struct {
	// URL is the address that people reach the server at, with no path.
	URL string
	// SecretKeys encrypt stored secrets, the first from now on. None means a key file in the home.
	SecretKeys []string
	// NoJobs leaves the background work to other processes.
	NoJobs bool
	// AllowNetworks are the inner addresses that a member may have the server connect to.
	AllowNetworks []string
	// UploadQuota is the most bytes that one organization's uploads may hold. Zero means the default.
	UploadQuota int64
	// OIDC names the identity provider, if there is one.
	OIDC sso.Settings
	// Mail names the server that notices are mailed through, if there is one.
	Mail notify.MailSettings
	// Switches names the service that drives the switches, if there is one.
	Switches switches.Service
	// Backups names the folder that the home is backed up to, if there is one.
	Backups backup.Schedule
	// AuditDays is how long the audit log keeps an entry. Zero means the default.
	AuditDays int
	// ModelAllowance is the tokens a month that an organization may take of the server's models. Nil is no limit.
	ModelAllowance *int64

	// Log, Now and Store stand in for the home's log, the clock and the home's database, if they are set.
	Log   *slog.Logger
	Now   func() time.Time
	Store *store.Store
	// SlackAPI stands in for the address of Slack's API.
	SlackAPI string
}

func (s Serving) replace(shared *services) {
	if s.Log != nil {
		shared.log = s.Log
	}
	if s.Now != nil {
		shared.now = s.Now
	}
	if s.Store != nil {
		shared.store = s.Store
	}
}
