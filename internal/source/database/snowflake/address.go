// Package snowflake reads one database of a Snowflake account.
package snowflake

import (
	"cmp"
	"crypto/rsa"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/snowflakedb/gosnowflake/v2"
	"github.com/youmark/pkcs8"

	"assay/internal/query"
	"assay/internal/source/database"
)

const docsPage = "docs/warehouses.md#snowflake"

const (
	account    = "account"
	warehouse  = "warehouse"
	role       = "role"
	privateKey = "private_key"
	passphrase = "passphrase"
	token      = "token"
	tokenType  = "token_type"
)

// Kind is Snowflake: snowflake://user@account/database/schema,schema?warehouse=name.
var Kind = &database.Kind{
	Billed: true,
	Name:   "snowflake", Title: "Snowflake", Open: open, Grants: grants,
	Check: func(a database.Address) error { return signIn(a, &gosnowflake.Config{}) },
	Fields: slices.Concat([]database.Field{
		{Name: database.Host, Label: "Account", Place: database.InHost, Required: true,
			Help: "Its identifier, such as myorg-myaccount."},
		{Name: database.User, Aliases: []string{"username"}, Label: "User", Place: database.InUser, Required: true},
		{Name: privateKey, Aliases: []string{"privateKey"}, Label: "Private key", Secret: true, Long: true,
			Help: "Paste it as PEM text. Give only one of a key, a token and a password."},
		{Name: token, Label: "Token", Secret: true},
		{Name: database.Password, Label: "Password", Place: database.InPassword, Secret: true},
		{Name: database.Name, Label: "Database", Place: database.InPath, Required: true},
		{Name: database.Schemas, Aliases: []string{"schema"}, Label: "Schemas", Place: database.InPath,
			Help: "With commas between. Leave it empty for all that the user may read."},
		{Name: warehouse, Label: "Warehouse"},
		{Name: role, Label: "Role"},
		{Name: passphrase, Aliases: []string{"private_key_file_pwd"}, Label: "Passphrase of the key", Secret: true, Advanced: true},
		{Name: tokenType, Aliases: []string{"authenticator"}, Label: "Kind of token", Advanced: true, Default: "pat",
			Choices: []string{"pat", "oauth"}, Synonyms: map[string]string{"programmatic_access_token": "pat", "snowflake_jwt": "pat"}},
		{Name: account, Label: "Account behind a proxy", Advanced: true,
			Help: "When this is given, the first field is the proxy's host."},
		{Name: database.Port, Label: "Port", Place: database.InPort, Default: "443", Number: true, Advanced: true},
		{Name: privateKey + "_file", Local: true},
	}, database.TLSFields()),
}

var snowflakeHost = regexp.MustCompile(`(?i)\.snowflakecomputing\.(com|cn)$`)

// locate reads the host as an account's identifier, unless it is a whole name or the account is given apart.
func locate(a database.Address) (host, accountName string) {
	host = a.Get(database.Host)
	accountName, _, _ = strings.Cut(cmp.Or(a.Get(account), host), ".")
	if !a.Has(account) && !snowflakeHost.MatchString(host) {
		host += ".snowflakecomputing.com"
	}
	return host, accountName
}

func signIn(a database.Address, config *gosnowflake.Config) error {
	key, err := a.Contents(privateKey)
	if err != nil {
		return err
	}
	config.User, config.Password, config.Token = a.Get(database.User), a.Get(database.Password), a.Get(token)
	given := slices.DeleteFunc([]string{string(key), config.Password, config.Token}, func(s string) bool { return s == "" })
	switch {
	case len(given) == 0:
		return database.Unreadable("It has no private key, token or password.", "Give one of them.")
	case len(given) > 1:
		return database.Unreadable("It gives more than one way to sign in.", "Give only one of them.")
	case config.Token != "" && a.Get(tokenType) == "oauth":
		config.Authenticator = gosnowflake.AuthTypeOAuth
	case config.Token != "":
		config.Authenticator = gosnowflake.AuthTypePat
	case len(key) > 0:
		config.Authenticator = gosnowflake.AuthTypeJwt
		config.PrivateKey, err = parseKey(key, a.Get(passphrase))
	}
	return err
}

// parseKey reads PKCS #8, as PEM or as the bare base64 that Snowflake's own URLs hold.
func parseKey(text []byte, passphrase string) (*rsa.PrivateKey, error) {
	der, _ := base64.RawStdEncoding.DecodeString(strings.NewReplacer("-", "+", "_", "/", "=", "").Replace(string(text)))
	if block, _ := pem.Decode(text); block != nil {
		der = block.Bytes
	}
	key, err := pkcs8.ParsePKCS8PrivateKeyRSA(der, []byte(passphrase))
	if err != nil {
		return nil, database.Unreadable("Its private key is not an RSA key in PKCS #8 form, or its passphrase is wrong.",
			"Give the whole .p8 file, and a passphrase only if the key is encrypted.")
	}
	return key, nil
}

var bareName = regexp.MustCompile(`^[A-Za-z_][\w$]*$`)

// stored is a name as Snowflake keeps it: in capitals, unless it was written in quotes or needs them.
func stored(name string) string {
	if bareName.MatchString(name) {
		return strings.ToUpper(name)
	}
	return strings.TrimSuffix(strings.TrimPrefix(name, `"`), `"`)
}

func quoted(names ...string) string { return query.QuoteName(query.Snowflake, names...) }

func grants(a database.Address) string {
	db, compute := stored(a.Get(database.Name)), quoted(stored(cmp.Or(a.Get(warehouse), "compute_wh")))
	script := fmt.Sprintf("CREATE ROLE %[1]s;\nCREATE USER %[1]s TYPE = SERVICE DEFAULT_ROLE = %[1]s DEFAULT_WAREHOUSE = %[2]s "+
		"RSA_PUBLIC_KEY = 'paste-the-public-key';\nGRANT ROLE %[1]s TO USER %[1]s;\n", database.ReadOnlyUser, compute)
	grant := func(what string) { script += "GRANT " + what + " TO ROLE " + database.ReadOnlyUser + ";\n" }
	grantReading := func(scope string) {
		for _, objects := range []string{"ALL TABLES", "FUTURE TABLES", "ALL VIEWS", "FUTURE VIEWS"} {
			grant("SELECT ON " + objects + " IN " + scope)
		}
	}
	grant("USAGE ON WAREHOUSE " + compute)
	grant("USAGE ON DATABASE " + quoted(db))
	for _, schema := range a.List(database.Schemas) {
		grant("USAGE ON SCHEMA " + quoted(db, stored(schema)))
		grantReading("SCHEMA " + quoted(db, stored(schema)))
	}
	if len(a.List(database.Schemas)) == 0 {
		grant("USAGE ON ALL SCHEMAS IN DATABASE " + quoted(db))
		grant("USAGE ON FUTURE SCHEMAS IN DATABASE " + quoted(db))
		grantReading("DATABASE " + quoted(db))
	}
	return script
}
