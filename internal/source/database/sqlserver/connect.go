package sqlserver

import (
	"context"
	"database/sql/driver"
	"errors"
	"net"
	"strconv"
	"strings"
	"time"

	mssql "github.com/microsoft/go-mssqldb"
	"github.com/microsoft/go-mssqldb/msdsn"

	"assay/internal/problem"
	"assay/internal/source/database"
)

// browserTimeout bounds the wait for SQL Server Browser, which answers over UDP at once or never.
const browserTimeout = 3 * time.Second

type connector struct {
	config msdsn.Config
	dial   func(ctx context.Context, network, address string) (net.Conn, error)
}

// newConnector fills the driver's configuration itself, since its parser also reads the environment, and turns
// on named pipes and shared memory.
func newConnector(a database.Address, s database.Settings) (connector, error) {
	port, _ := strconv.ParseUint(a.Get(database.Port), 10, 16)
	config := msdsn.Config{
		Host: a.Get(database.Host), Port: port, Instance: a.Get(instance), Database: a.Get(database.Name),
		User: a.Get(database.User), Password: a.Get(database.Password), AppName: "assay", Workstation: "assay",
		Protocols: []string{"tcp"}, ReadOnlyIntent: a.Get(intent) == "ReadOnly", DisableRetry: true,
		Encoding: msdsn.EncodeParameters{GuidConversion: true}, Encryption: msdsn.EncryptionRequired,
	}
	if strings.Contains(config.User, `\`) {
		config.Parameters, config.EpaEnabled = map[string]string{"authenticator": "ntlm"}, true
	}
	mode := a.Get(database.SSLMode)
	switch {
	case mode == strict:
		mode, config.Encryption = database.VerifyFull, msdsn.EncryptionStrict
	case a.Get(trusting) == "true" && mode != database.Disable && mode != database.Prefer:
		mode = database.Require
	}
	var optional bool
	var err error
	config.TLSConfig, optional, err = a.TLS(mode)
	switch {
	case config.TLSConfig == nil:
		config.Encryption = msdsn.EncryptionDisabled
	case optional: // the sign-in is still encrypted, and the rest if the server insists
		config.Encryption = msdsn.EncryptionOff
	}
	return connector{config, s.Dial}, err
}

func (c connector) encrypts() bool {
	return c.config.Encryption == msdsn.EncryptionRequired || c.config.Encryption == msdsn.EncryptionStrict
}

func (c connector) connect(ctx context.Context) (driver.Conn, error) {
	c.config.TLSConfig = c.config.TLSConfig.Clone() // the driver writes to it
	dialer := &attempt{connector: c, until: ctx}
	driverConnector := mssql.NewConnectorConfig(c.config)
	driverConnector.Dialer = dialer
	conn, err := driverConnector.Connect(ctx)
	for _, spare := range dialer.sockets {
		spare()
	}
	switch {
	case err == nil:
		return conn, nil
	case dialer.lookedUp:
		return nil, connectFault(err)
	case dialer.browserErr != nil:
		return nil, dialer.browserErr
	}
	return nil, problem.New("The named instance was not found.",
		"SQL Server Browser did not answer on UDP port 1434, or does not list it.",
		"Check its name and that TCP is on for it, or give its port.").See("docs/databases.md#sql-server").Because(err)
}

// attempt dials for one connection: the Browser, the server, and any server that it is sent on to.
type attempt struct {
	connector
	until context.Context
	// sockets are closed if the attempt runs out of time, since the driver's handshake watches no context.
	// Each function spares one.
	sockets []func() bool
	// lookedUp is set once the server itself is dialled.
	lookedUp bool
	// browserErr is one that the driver would swallow, such as the guard's refusal.
	browserErr error
}

// HostName makes the driver leave the look-up of names to DialContext.
func (a *attempt) HostName() string { return a.config.Host }

func (a *attempt) DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := a.dial(ctx, network, address)
	if network == "udp" {
		if a.browserErr = err; err == nil {
			time.AfterFunc(browserTimeout, func() { _ = conn.Close() })
		}
		return conn, err
	}
	if a.lookedUp = true; err == nil {
		a.sockets = append(a.sockets, context.AfterFunc(a.until, func() { _ = conn.Close() }))
	}
	return conn, err
}

// connectFault goes by the driver's words, since it flattens these errors to text.
func connectFault(err error) error {
	if _, said := errors.AsType[mssql.Error](err); said {
		return err
	}
	switch text := err.Error(); {
	case strings.Contains(text, "server does not support encryption"):
		return database.NoTLS.Of(err)
	case strings.Contains(text, "failed to verify certificate"):
		return database.Untrusted.Of(err)
	case strings.Contains(text, "invalid packet size"), strings.Contains(text, "expected packet type"):
		return database.Stranger.Of(err)
	}
	return err
}
