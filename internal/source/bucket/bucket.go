// Package bucket lists, reads and writes objects in S3, R2 and Azure Blob. It uses only the credentials that it is
// given, and never asks a metadata address for any.
package bucket

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"assay/internal/problem"
)

const manual = "docs/lakes.md#buckets"

// attempts is how often a request is sent before its failure is reported.
const attempts = 3

// Bucket is a folder in one. Keys are relative to the address that it was opened with.
type Bucket struct {
	store store
	// Name is the address without its options, which is safe to show.
	Name   string
	prefix string
}

// Object is one stored file.
type Object struct {
	Key      string
	Size     int64
	Modified time.Time
	// Tag changes whenever the content does.
	Tag string
}

// store is one provider. Its keys are whole.
type store interface {
	// list reads every page. With shallow set, it gives the folders under prefix in place of their objects.
	list(ctx context.Context, prefix string, shallow bool) (objects []Object, folders []string, err error)
	// read fails with status 412 if the object no longer has the tag.
	read(ctx context.Context, key, tag string) (io.ReadCloser, error)
	put(ctx context.Context, key string, content io.Reader, modified string) error
	get(ctx context.Context, key string) (body io.ReadCloser, modified string, err error)
	delete(ctx context.Context, key string) error
	// status is the HTTP status behind an error, or 0.
	status(err error) int
}

// IsAddress reports whether a source names a bucket.
func IsAddress(source string) bool {
	return strings.HasPrefix(source, "s3://") || strings.HasPrefix(source, "azblob://")
}

// Open checks an address, and takes its credentials from getenv. It sends nothing.
func Open(address string, getenv func(string) string) (*Bucket, error) {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || u.User != nil || !IsAddress(address) {
		return nil, misuse("Write it as s3://BUCKET/FOLDER or azblob://CONTAINER/FOLDER, and put credentials in the environment.")
	}
	b := &Bucket{Name: u.Scheme + "://" + u.Host}
	if folder := strings.Trim(u.Path, "/"); folder != "" {
		b.Name, b.prefix = b.Name+"/"+folder, folder+"/"
	}
	if u.Scheme == "s3" {
		b.store, err = openS3(u, getenv)
	} else {
		b.store, err = openAzure(u, getenv)
	}
	return b, err
}

// Folders returns the folders whose keys start with prefix, each ending in a slash.
func (b *Bucket) Folders(ctx context.Context, prefix string) ([]string, error) {
	_, folders, err := b.store.list(ctx, b.prefix+prefix, true)
	for i, folder := range folders {
		folders[i] = strings.TrimPrefix(folder, b.prefix)
	}
	return folders, b.explain(ctx, err)
}

// Objects returns all the objects whose keys start with prefix.
func (b *Bucket) Objects(ctx context.Context, prefix string) ([]Object, error) {
	objects, _, err := b.store.list(ctx, b.prefix+prefix, false)
	for i, o := range objects {
		objects[i].Key = strings.TrimPrefix(o.Key, b.prefix)
	}
	return objects, b.explain(ctx, err)
}

// Copy writes an object's bytes, as they were listed. It fails if the object has changed since.
func (b *Bucket) Copy(ctx context.Context, to io.Writer, o Object) error {
	body, err := b.store.read(ctx, b.prefix+o.Key, o.Tag)
	if err != nil {
		return b.explain(ctx, err)
	}
	defer body.Close()
	_, err = io.CopyN(to, body, o.Size)
	return b.explain(ctx, err)
}

func (b *Bucket) explain(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	cause, remedy := "It could not be reached, or a transfer broke off.", "Check the endpoint, the network and the free disk space, and try again."
	switch status := b.store.status(err); status {
	case 0:
	case http.StatusUnauthorized, http.StatusForbidden:
		cause, remedy = "It refused the credentials.", "Check the key, and that it may list and read this folder."
	case http.StatusNotFound:
		cause, remedy = "It does not exist, or a file was removed while it was being read.", "Check its name, and try again."
	case http.StatusMovedPermanently:
		cause, remedy = "It lies in another region.", "Add ?region=REGION to its address."
	case http.StatusPreconditionFailed:
		cause, remedy = "A file changed while it was being read.", "Try again when the sync has finished."
	default:
		cause, remedy = fmt.Sprintf("It replied with status %d.", status), "Try again. If it repeats, check the service."
	}
	return problem.New(fmt.Sprintf("Assay cannot read the bucket %q.", b.Name), cause, remedy).See(manual).Because(err)
}

func misuse(remedy string) error {
	return problem.New("The bucket cannot be opened.", "Its address or its credentials are incomplete or malformed.", remedy).
		OfKind(problem.Usage).See(manual)
}

// client gives up on a server that does not answer, and lets a large download take its time.
var client = &http.Client{Transport: &http.Transport{
	Proxy: http.ProxyFromEnvironment, DialContext: (&net.Dialer{Timeout: 10 * time.Second}).DialContext,
	TLSHandshakeTimeout: 10 * time.Second, ResponseHeaderTimeout: 20 * time.Second,
	MaxIdleConnsPerHost: 16, IdleConnTimeout: time.Minute, DisableCompression: true,
}, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// value reads an optional field of a reply.
func value[T any](field *T) (v T) {
	if field != nil {
		v = *field
	}
	return v
}
