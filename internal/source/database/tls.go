package database

import (
	"crypto/tls"
	"crypto/x509"
	"net/netip"
	"strings"
)

// SSLMode is the field that says how the connection is protected.
const SSLMode = "sslmode"

// The values of SSLMode, named as PostgreSQL names them.
const (
	Automatic  = "auto"        // VerifyFull, or Prefer for a server on Assay's own machine
	VerifyFull = "verify-full" // a trusted certificate for this host
	VerifyCA   = "verify-ca"   // a certificate from the given authority, for any host
	Require    = "require"     // any certificate
	Prefer     = "prefer"      // TLS only if the server offers it
	Disable    = "disable"
)

// TLSFields are the fields that Address.TLS reads.
func TLSFields() []Field {
	return []Field{
		{Name: SSLMode, Aliases: []string{"ssl-mode", "ssl_mode", "ssl", "tls", "encrypt"}, Label: "Encryption", Default: Automatic,
			Help:    "With auto, the server's certificate is checked, unless the server is on Assay's own machine.",
			Choices: []string{Automatic, VerifyFull, VerifyCA, Require, Prefer, Disable},
			Synonyms: map[string]string{"true": VerifyFull, "yes": VerifyFull, "mandatory": VerifyFull, "verify_identity": VerifyFull,
				"verify_ca": VerifyCA, "required": Require, "skip-verify": Require, "preferred": Prefer, "allow": Prefer,
				"optional": Prefer, "false": Prefer, "no": Prefer, "disabled": Disable, "off": Disable}},
		{Name: "ca", Label: "Certificate authority", Long: true, Advanced: true,
			Help: "Paste it as PEM text, if the server's certificate is not from a public authority."},
		{Name: "client_cert", Label: "Client certificate", Long: true, Advanced: true},
		{Name: "client_key", Label: "Client key", Long: true, Advanced: true, Secret: true},
		{Name: "ca_file", Aliases: []string{"sslrootcert", "ssl-ca", "certificate"}, Local: true},
		{Name: "client_cert_file", Aliases: []string{"sslcert", "ssl-cert"}, Local: true},
		{Name: "client_key_file", Aliases: []string{"sslkey", "ssl-key"}, Local: true},
	}
}

// TLS gives the configuration for a value of SSLMode, which is nil for Disable. When optional is set, a server
// that offers no TLS may be spoken to without. An authority that is given is always checked.
func (a Address) TLS(mode string) (config *tls.Config, optional bool, err error) {
	if mode == Disable {
		return nil, false, nil
	}
	config = &tls.Config{ServerName: a.Get(Host), MinVersion: tls.VersionTLS12}
	if err := a.loadCertificates(config); err != nil {
		return nil, false, err
	}
	switch own := config.RootCAs != nil; {
	case mode == VerifyFull, mode == Automatic && (own || !a.isLocal()):
	case mode == VerifyCA && !own: // anyone can get a certificate for some host from a public authority
	case own:
		config.InsecureSkipVerify, config.VerifyConnection = true, signedBy(config.RootCAs)
	default:
		config.InsecureSkipVerify, optional = true, mode != Require
	}
	return config, optional, nil
}

func (a Address) isLocal() bool {
	ip, _ := netip.ParseAddr(a.Get(Host))
	return ip.IsLoopback() || strings.EqualFold(a.Get(Host), "localhost") || a.Has(Socket)
}

func (a Address) loadCertificates(config *tls.Config) error {
	pem := map[string][]byte{}
	for _, name := range []string{"ca", "client_cert", "client_key"} {
		var err error
		if pem[name], err = a.Contents(name); err != nil {
			return err
		}
	}
	if len(pem["ca"]) > 0 || a.Has("ca_file") {
		if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM(pem["ca"]) {
			return Unreadable("Its certificate authority is not in PEM form.",
				"Give the text that starts with -----BEGIN CERTIFICATE-----.")
		}
	}
	if len(pem["client_cert"])+len(pem["client_key"]) > 0 {
		pair, err := tls.X509KeyPair(pem["client_cert"], pem["client_key"])
		if err != nil {
			return Unreadable("Its client certificate and key are not a pair in PEM form.", "Give both, and the key without a passphrase.")
		}
		config.Certificates = []tls.Certificate{pair}
	}
	return nil
}

func signedBy(roots *x509.CertPool) func(tls.ConnectionState) error {
	return func(state tls.ConnectionState) error {
		options := x509.VerifyOptions{Roots: roots, Intermediates: x509.NewCertPool()}
		for _, certificate := range state.PeerCertificates[1:] {
			options.Intermediates.AddCert(certificate)
		}
		if _, err := state.PeerCertificates[0].Verify(options); err != nil {
			return &tls.CertificateVerificationError{UnverifiedCertificates: state.PeerCertificates, Err: err}
		}
		return nil
	}
}
