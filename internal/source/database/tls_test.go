package database_test

import (
	"crypto/tls"
	"crypto/x509"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"assay/internal/source/database"
	"assay/internal/source/database/databasetest"
)

func TestByDefaultOnlyALocalServerGoesUnchecked(t *testing.T) {
	t.Parallel()
	for host, local := range map[string]bool{"db.example.com": false, "10.0.0.5": false, "localhost.example.com": false,
		"localhost": true, "127.0.0.1": true, "[::1]": true} {
		a, err := kinds.Parse("postgres://ann@"+host+"/shop", database.Page)
		check(t, err)
		config, optional, err := a.TLS(a.Get(database.SSLMode))
		if err != nil || optional != local || config.InsecureSkipVerify != local {
			t.Errorf("%s: optional = %t, unchecked = %t, %v", host, optional, config.InsecureSkipVerify, err)
		}
	}
}

func TestTLS(t *testing.T) {
	t.Parallel()
	right, misnamed := databasetest.NewCertificate(t, "127.0.0.1"), databasetest.NewCertificate(t, "elsewhere")
	client := databasetest.NewCertificate(t, "client")
	demanding := right.Config.Clone()
	demanding.ClientAuth, demanding.ClientCAs, demanding.MaxVersion = tls.RequireAndVerifyClientCert,
		x509.NewCertPool(), tls.VersionTLS12
	demanding.ClientCAs.AppendCertsFromPEM([]byte(client.PEM))
	file := filepath.Join(t.TempDir(), "ca.pem")
	check(t, os.WriteFile(file, []byte(right.PEM), 0o600))
	databasetest.Each(t, func(t *testing.T, db *databasetest.DB) {
		for name, c := range map[string]struct {
			server  *tls.Config
			options url.Values
			want    database.Fault
		}{
			"local, without TLS":     {nil, nil, ""},
			"local, with TLS":        {right.Config, nil, ""},
			"required, and missing":  {nil, url.Values{"sslmode": {"require"}}, database.NoTLS},
			"an authority, and none": {nil, url.Values{"ca": {right.PEM}}, database.NoTLS},
			"any certificate":        {misnamed.Config, url.Values{"sslmode": {"require"}}, ""},
			"self-made":              {right.Config, url.Values{"sslmode": {"verify-full"}}, database.Untrusted},
			"no authority to check":  {right.Config, url.Values{"sslmode": {"verify-ca"}}, database.Untrusted},
			"pasted":                 {right.Config, url.Values{"ca": {right.PEM}}, ""},
			"from a file":            {right.Config, url.Values{"sslrootcert": {file}}, ""},
			"another authority":      {right.Config, url.Values{"ca": {misnamed.PEM}, "sslmode": {"require"}}, database.Untrusted},
			"another host":           {misnamed.Config, url.Values{"ca": {misnamed.PEM}}, database.Untrusted},
			"any host":               {misnamed.Config, url.Values{"ca": {misnamed.PEM}, "sslmode": {"verify-ca"}}, ""},
			"no client certificate":  {demanding, url.Values{"ca": {right.PEM}}, database.NeedsTLS},
			"a client certificate": {demanding, url.Values{"ca": {right.PEM}, "client_cert": {client.PEM},
				"client_key": {client.KeyPEM}}, ""},
		} {
			t.Run(name, func(t *testing.T) {
				err := run(t, databasetest.Open(t, newRelay(t, db, c.server).url+"?"+c.options.Encode(), patient), "SELECT 1")
				if c.want == "" {
					check(t, err)
				} else {
					wantFault(t, err, c.want, "TLS")
				}
			})
		}
	})
}

func TestATestSaysWhetherPostgresIsReachedOverTLS(t *testing.T) {
	t.Parallel()
	db := databasetest.Postgres(t)
	db.Exec("CREATE TABLE t (a int)")
	relay := newRelay(t, db, databasetest.NewCertificate(t, "127.0.0.1").Config)
	if report, err := databasetest.Open(t, relay.url, patient).Test(t.Context()); err != nil || !report.Encrypted {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestCertificatesThatCannotBeRead(t *testing.T) {
	t.Parallel()
	for _, option := range []string{"ca=words", "client_key=words", "ca_file=" +
		url.QueryEscape(filepath.Join(t.TempDir(), "absent"))} {
		a, err := kinds.Parse("mysql://ann@db/shop?"+option, database.Operator)
		check(t, err)
		_, err = database.Open(a, nil, patient)
		wantFault(t, err, database.Unknown, "address cannot be read")
	}
}
