package secret

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"assay/internal/problem"
)

// FileName is the key file's name in the home. It holds one key a line, and the first seals.
const FileName = "secret.key"

const (
	minKeyLength = 32
	aesKeyBytes  = 32
	idBytes      = 4
)

func derive(texts []string) ([]key, error) {
	keys := make([]key, len(texts))
	for i, text := range texts {
		if len(text) < minKeyLength {
			return nil, problem.New("The key for stored secrets is too short.",
				fmt.Sprintf("It needs %d characters or more.", minKeyLength),
				"Make one with `openssl rand -hex 32`.").OfKind(problem.Usage).See(docsPage)
		}
		derived, err := hkdf.Key(sha256.New, []byte(text), nil, "assay secrets", aesKeyBytes+idBytes)
		if err != nil {
			return nil, err
		}
		block, err := aes.NewCipher(derived[:aesKeyBytes])
		if err != nil {
			return nil, err
		}
		keys[i].id = hex.EncodeToString(derived[aesKeyBytes:])
		if keys[i].AEAD, err = cipher.NewGCMWithRandomNonce(block); err != nil {
			return nil, err
		}
	}
	return keys, nil
}

func keysIn(home string) ([]key, error) {
	texts, err := textsIn(home)
	if err != nil {
		return nil, err
	}
	return derive(texts)
}

// AddKey puts a new key first in the home's key file. Calls must take turns.
func AddKey(home string) error {
	return edit(home, func(texts []string) []string { return append([]string{newKey()}, texts...) })
}

// DropOldKeys leaves only the first key in the home's key file.
func DropOldKeys(home string) error {
	return edit(home, func(texts []string) []string { return texts[:1] })
}

func newKey() string { return rand.Text() + rand.Text() }

func edit(home string, change func(texts []string) []string) error {
	texts, err := textsIn(home)
	if err != nil {
		return err
	}
	// The file may be a link to another disk, where it is to stay.
	path, err := filepath.EvalSymlinks(filepath.Join(home, FileName))
	if err != nil {
		return err
	}
	if err := publish(path, change(texts), os.Rename); err != nil {
		return problem.New("The key was not changed.", fmt.Sprintf("The system said: %v.", err),
			"Run this as the user who owns "+FileName+".").See(docsPage)
	}
	return nil
}

func textsIn(home string) ([]string, error) {
	path := filepath.Join(home, FileName)
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		if err = create(path); err == nil {
			text, err = os.ReadFile(path)
		}
	}
	texts := strings.Fields(string(text))
	if err != nil || len(texts) == 0 {
		return nil, problem.New("The key for stored secrets cannot be read.", "The home's "+FileName+" is empty or out of reach.",
			"Check its permissions, restore it from a copy, or set ASSAY_SECRET_KEY; then start Assay again.").See(docsPage).Because(err)
	}
	return texts, nil
}

// create publishes the file by a link, which unlike a rename never replaces a key that another process
// has just made and used.
func create(path string) error {
	if err := publish(path, []string{newKey()}, os.Link); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

// publish returns once the file would outlast a power cut, since secrets may then depend on it.
func publish(path string, texts []string, place func(draft, path string) error) error {
	draft, err := os.CreateTemp(filepath.Dir(path), FileName+".*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.WriteString(strings.Join(texts, "\n") + "\n")
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := place(draft.Name(), path); err != nil || runtime.GOOS == "windows" { // Windows cannot sync a folder.
		return err
	}
	folder, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
