package bucket

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"time"
)

// modifiedField is the metadata that keeps a file's own time, since an object's is that of its upload.
const modifiedField = "modified"

// A large file goes in parts, a few at a time, which bounds the memory that it takes.
const (
	partBytes   = 8 << 20
	partsAtOnce = 3
)

// Put stores an object whole or not at all, with the time that Get is to give.
func (b *Bucket) Put(ctx context.Context, key string, content io.Reader, modified time.Time) error {
	return b.explain(ctx, b.store.put(ctx, b.prefix+key, content, modified.UTC().Format(time.RFC3339Nano)))
}

// Get writes the bytes of an object that Put stored, and returns its time. It wraps fs.ErrNotExist if there is none.
func (b *Bucket) Get(ctx context.Context, key string, to io.Writer) (time.Time, error) {
	body, stamp, err := b.store.get(ctx, b.prefix+key)
	if b.store.status(err) == http.StatusNotFound {
		return time.Time{}, fmt.Errorf("%s/%s: %w", b.Name, key, fs.ErrNotExist)
	}
	if err != nil {
		return time.Time{}, b.explain(ctx, err)
	}
	defer body.Close()
	_, err = io.Copy(to, body)
	modified, _ := time.Parse(time.RFC3339Nano, stamp) // A tool that copied the bucket may have dropped it.
	return modified, b.explain(ctx, err)
}

// Delete removes an object, if it is there.
func (b *Bucket) Delete(ctx context.Context, key string) error {
	if err := b.store.delete(ctx, b.prefix+key); b.store.status(err) != http.StatusNotFound {
		return b.explain(ctx, err)
	}
	return nil
}
