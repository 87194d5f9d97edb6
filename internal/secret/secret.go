// Package secret encrypts what Assay must keep and use again, such as a model's key or a database's password.
package secret

import (
	"crypto/cipher"
	"encoding/base64"
	"fmt"
	"strings"

	"assay/internal/problem"
)

const (
	docsPage = "docs/security.md#stored-secrets"
	format   = "v1"
)

// Keeper seals and opens secrets. It is safe for concurrent use.
type Keeper struct {
	// keys gives the one that seals first.
	keys func() ([]key, error)
}

type key struct {
	// id is stored with each secret, which tells a wrong key from a damaged secret.
	id string
	cipher.AEAD
}

// New returns a keeper of the given keys: the first seals, and all open. With none, it uses a key file in
// the home, which is made at first use and read at each, so that a running server follows a rotation.
func New(home string, given []string) (*Keeper, error) {
	if len(given) == 0 {
		return &Keeper{func() ([]key, error) { return keysIn(home) }}, nil
	}
	keys, err := derive(given)
	if err != nil {
		return nil, err
	}
	return &Keeper{func() ([]key, error) { return keys, nil }}, nil
}

// Seal encrypts a secret into text that opens only for the same organization and purpose, so that it is
// of no use when copied to another row.
func (k *Keeper) Seal(organization, purpose, plain string) (string, error) {
	keys, err := k.keys()
	if err != nil {
		return "", err
	}
	box := keys[0].Seal(nil, nil, []byte(plain), binding(organization, purpose))
	return format + "." + keys[0].id + "." + base64.RawURLEncoding.EncodeToString(box), nil
}

// Open decrypts what Seal returned.
func (k *Keeper) Open(organization, purpose, sealed string) (string, error) {
	keys, err := k.keys()
	if err != nil {
		return "", err
	}
	parts := strings.Split(sealed, ".")
	if len(parts) != 3 || parts[0] != format {
		return "", damaged()
	}
	for _, key := range keys {
		if key.id != parts[1] {
			continue
		}
		box, err := base64.RawURLEncoding.DecodeString(parts[2])
		if err == nil {
			box, err = key.Open(nil, nil, box, binding(organization, purpose))
		}
		if err != nil {
			return "", damaged().Because(err)
		}
		return string(box), nil
	}
	return "", problem.New("A stored secret cannot be read.", "It was encrypted with another key than Assay has now.",
		"Put the old key back in ASSAY_SECRET_KEY or in the home's "+FileName+", or enter the secret again.").See(docsPage)
}

func binding(organization, purpose string) []byte {
	return fmt.Appendf(nil, "%q%q", organization, purpose)
}

func damaged() *problem.Error {
	return problem.New("A stored secret cannot be read.", "It was changed, or moved from where it was stored.",
		"Enter the secret again.").See(docsPage)
}
