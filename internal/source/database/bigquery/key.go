package bigquery

import (
	"encoding/json"
	"encoding/pem"
	"log/slog"
	"net/http"

	"cloud.google.com/go/auth"
	api "google.golang.org/api/bigquery/v2"

	"assay/internal/source/database"
)

// tokenURL is fixed. A key file names one too, but whoever wrote the file must not choose where Assay connects.
const tokenURL = "https://oauth2.googleapis.com/token"

// silent takes the place of the loggers of Google's libraries, which print tokens when GOOGLE_SDK_GO_LOGGING_LEVEL is set.
var silent = slog.New(slog.DiscardHandler)

// serviceKey is all that is read from a key file.
type serviceKey struct {
	Type  string `json:"type"`
	Email string `json:"client_email"`
	ID    string `json:"private_key_id"`
	PEM   string `json:"private_key"`
}

// readKey refuses Google's other kinds of credential, which can name files to read, addresses to call and programs to run.
func readKey(a database.Address) (serviceKey, error) {
	text, err := a.Contents(key)
	if err != nil {
		return serviceKey{}, err
	}
	const remedy = "Give the JSON key of a service account, whole, as Google Cloud made it."
	var k serviceKey
	switch {
	case len(text) == 0:
		return serviceKey{}, database.Unreadable("It has no key.", remedy)
	case json.Unmarshal(text, &k) != nil:
		return serviceKey{}, database.Unreadable("The key is not JSON.", remedy)
	case k.Type != "service_account":
		return serviceKey{}, database.Unreadable("The key is not a service account's, and Assay takes no other kind.", remedy)
	}
	if block, _ := pem.Decode([]byte(k.PEM)); block == nil || k.Email == "" {
		return serviceKey{}, database.Unreadable("The key lacks its private_key or client_email.", remedy)
	}
	return k, nil
}

// signedIn adds a token to each request.
type signedIn struct {
	tokens auth.TokenProvider
	next   http.RoundTripper
}

// signIn returns a client that follows no redirect, which would carry the token with it.
func signIn(k serviceKey, transport http.RoundTripper) (*http.Client, error) {
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	tokens, err := auth.New2LOTokenProvider(&auth.Options2LO{Email: k.Email, PrivateKey: []byte(k.PEM), PrivateKeyID: k.ID,
		TokenURL: tokenURL, Scopes: []string{api.BigqueryScope}, Logger: silent,
		Client: &http.Client{Transport: transport, CheckRedirect: stay, Timeout: database.ConnectTimeout}})
	if err != nil {
		return nil, err
	}
	tokens = auth.NewCachedTokenProvider(tokens, &auth.CachedTokenProviderOptions{DisableAsyncRefresh: true})
	return &http.Client{Transport: signedIn{tokens, transport}, CheckRedirect: stay}, nil
}

func (s signedIn) RoundTrip(r *http.Request) (*http.Response, error) {
	token, err := s.tokens.Token(r.Context())
	if err != nil {
		return nil, err
	}
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+token.Value)
	return s.next.RoundTrip(r)
}
