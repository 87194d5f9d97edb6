package apitest

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"mime/multipart"
	"net/http"
	"slices"
	"strings"
	"testing"

	"assay/internal/api/route"
	"assay/internal/auth"
)

// Client calls the server as one caller. Its paths follow /api/v1.
type Client struct {
	Caller auth.Caller
	// Cookie is the session's, for a browser.
	Cookie *http.Cookie

	t      testing.TB
	base   string
	header http.Header
	http   *http.Client
}

// With returns a client that also sends a header.
func (c *Client) With(name, value string) *Client {
	other := *c
	other.header = c.header.Clone()
	other.header.Set(name, value)
	return &other
}

// In returns a client whose failures are those of a subtest.
func (c *Client) In(t testing.TB) *Client {
	other := *c
	other.t = t
	return &other
}

// Files is a multipart body: each file's name and content, in the field "file".
type Files map[string]string

// Get sends a GET.
func (c *Client) Get(path string) *Response {
	c.t.Helper()
	return c.Do(http.MethodGet, path, nil)
}

// Post sends a POST.
func (c *Client) Post(path string, body any) *Response {
	c.t.Helper()
	return c.Do(http.MethodPost, path, body)
}

// Do sends a request and reads the whole response. A string or a reader is sent as it is, Files as a form, and
// anything else as JSON.
func (c *Client) Do(method, path string, body any) *Response {
	c.t.Helper()
	return c.DoAt(method, route.Prefix+path, body)
}

// DoAt is Do for a path from the server's root.
func (c *Client) DoAt(method, path string, body any) *Response {
	c.t.Helper()
	response, err := c.read(method, path, body)
	must(c.t, err)
	return response
}

// Try is Do for a server that may die meanwhile.
func (c *Client) Try(method, path string, body any) (*Response, error) {
	return c.read(method, route.Prefix+path, body)
}

func (c *Client) read(method, path string, body any) (*Response, error) {
	reply, err := c.send(method, path, body)
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	text, err := io.ReadAll(reply.Body)
	return &Response{t: c.t, request: method + " " + path, Status: reply.StatusCode, Header: reply.Header, Text: string(text)}, err
}

// Open is DoAt for a test that reads the response as it comes, and closes it.
func (c *Client) Open(method, path string, body any) *http.Response {
	c.t.Helper()
	reply, err := c.send(method, path, body)
	must(c.t, err)
	return reply
}

func (c *Client) send(method, path string, body any) (*http.Response, error) {
	content, contentType := c.encode(body)
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.base+path, content)
	if err != nil {
		return nil, err
	}
	if content != nil {
		request.Header.Set("Content-Type", contentType)
	}
	maps.Copy(request.Header, c.header)
	request.Host = c.header.Get("Host")
	return c.http.Do(request)
}

func (c *Client) encode(body any) (io.Reader, string) {
	const asJSON = "application/json"
	switch body := body.(type) {
	case nil:
		return nil, ""
	case string:
		return strings.NewReader(body), asJSON
	case io.Reader:
		return body, asJSON
	case Files:
		var content bytes.Buffer
		form := multipart.NewWriter(&content)
		for _, name := range slices.Sorted(maps.Keys(body)) {
			part, err := form.CreateFormFile("file", name)
			must(c.t, err)
			_, _ = io.WriteString(part, body[name]) // a buffer takes every write
		}
		must(c.t, form.Close())
		return &content, form.FormDataContentType()
	}
	text, err := json.Marshal(body)
	must(c.t, err)
	return bytes.NewReader(text), asJSON
}
