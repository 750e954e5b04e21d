package api

import (
	"context"
	"fmt"
	"iter"
	"maps"
	"net/http"
	"net/url"
	"strings"
)

// Client calls a Warpath service. It is safe for concurrent use.
//
// It follows no redirect, and takes no reply that is not Warpath's. When the service is
// busy, and answers 429, it waits as Retry-After says and asks again, for up to five
// minutes. It cannot do that with a body that can be read only once, such as a pipe.
type Client struct {
	server *url.URL
	token  string
	http   http.Client
}

// ClientOption is a setting for [NewClient].
type ClientOption func(*Client)

// WithToken sends a bearer token with every request.
func WithToken(token string) ClientOption { return func(c *Client) { c.token = token } }

// WithHTTPClient replaces [http.DefaultClient]. A Timeout on it also cuts off [Client.Watch].
func WithHTTPClient(client *http.Client) ClientOption { return func(c *Client) { c.http = *client } }

// NewClient returns a client of the service at a URL. A bare host:port means plain HTTP.
func NewClient(server string, options ...ClientOption) (*Client, error) {
	// A password with one of these would be taken for a host or a path, and so be sent elsewhere and shown.
	if _, password, _ := cutPassword(server); strings.ContainsAny(password, "/?#") {
		return nil, fmt.Errorf("in %q, write a password's /, ? and # as %%2F, %%3F and %%23, and a path's @ as %%40", Redact(server))
	}
	address := server
	if !strings.Contains(server, "://") {
		address = "http://" + server
	}
	base, err := url.Parse(address)
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, fmt.Errorf("%q is not a server's URL, such as http://127.0.0.1:8080", Redact(server))
	}
	client := &Client{server: base, http: *http.DefaultClient}
	for _, option := range options {
		option(client)
	}
	// Following a redirect would turn a DELETE or a POST into a GET, which then seems to succeed.
	client.http.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return client, nil
}

// Redact returns a server's URL without its password, for a message.
// Unlike [url.URL.Redacted], it takes what a user typed, which may be no valid URL.
func Redact(server string) string {
	if before, password, after := cutPassword(server); password != "" {
		return before + "xxxxx" + after
	}
	return server
}

// cutPassword finds the text from the first colon after the scheme to the last @.
func cutPassword(server string) (before, password, after string) {
	start, end := strings.Index(server, ":")+1, strings.LastIndex(server, "@")
	if strings.HasPrefix(server[start:], "//") {
		_, rest, _ := strings.Cut(server[start:], ":")
		start = len(server) - len(rest)
	}
	if start == 0 || end < start {
		return server, "", ""
	}
	return server[:start], server[start:end], server[end:]
}

// Health returns nil if the service's process is alive.
func (c *Client) Health(ctx context.Context) error {
	return c.discard(ctx, request{method: http.MethodGet, path: "/healthz"})
}

// Ready returns nil if the service can use its database.
func (c *Client) Ready(ctx context.Context) error {
	return c.discard(ctx, request{method: http.MethodGet, path: "/readyz"})
}

// Workers returns the processes that search, oldest first.
func (c *Client) Workers(ctx context.Context) ([]Worker, error) {
	list, err := call[WorkerList](ctx, c, request{method: http.MethodGet, path: "/v1/workers"})
	return list.Workers, err
}

// User returns the user whose token the client has. On a service with no tokens, that is an admin with no name.
func (c *Client) User(ctx context.Context) (User, error) {
	return call[User](ctx, c, request{method: http.MethodGet, path: "/v1/user"})
}

// Limits returns the limits that the service sets on jobs.
func (c *Client) Limits(ctx context.Context) (Limits, error) {
	return call[Limits](ctx, c, request{method: http.MethodGet, path: "/v1/limits"})
}

// pages yields the items of every page of a list.
func pages[Page, Item any](ctx context.Context, c *Client, path string, first query, split func(Page) ([]Item, *string)) iter.Seq2[Item, error] {
	return func(yield func(Item, error) bool) {
		for q, next := maps.Clone(first), new(""); next != nil; {
			q["cursor"] = *next
			page, err := call[Page](ctx, c, request{method: http.MethodGet, path: path, query: q})
			if err != nil {
				yield(*new(Item), err)
				return
			}
			var items []Item
			items, next = split(page)
			for _, item := range items {
				if !yield(item, nil) {
					return
				}
			}
		}
	}
}

func jobPath(id string) string { return "/v1/jobs/" + url.PathEscape(id) }
