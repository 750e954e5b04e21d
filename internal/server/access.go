package server

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"warpath/api"
)

// Access says who may use a server.
//
// With a token, the token is the whole defence: a browser never adds it to
// another site's request. Without one, the server must tell its own clients
// from a page that the user happens to visit. That page can send requests
// across sites, or point its own name at this machine, and both are refused.
// So are the machine's other accounts, unless NoAuth is set.
type Access struct {
	// Token, if set, is that of an admin with no name.
	Token string

	// Accounts are the users, each with a token of its own.
	Accounts []Account

	// Hosts are the names, besides localhost and the loopback addresses, by which
	// a server with no token may be reached. "*" allows any.
	Hosts []string

	// NoAuth lets a server with no token be reached by any account, and by any IP address.
	NoAuth bool
}

// NeedsToken reports whether all but the public routes need a bearer token.
func (a Access) NeedsToken() bool { return a.Token != "" || len(a.Accounts) > 0 }

// refuseOtherSites guards every route of a server with no token.
func (s *Server) refuseOtherSites(_ http.ResponseWriter, r *http.Request) error {
	switch host := (&url.URL{Host: r.Host}).Hostname(); {
	case s.Access.NeedsToken():
	case !s.Access.allows(host):
		return refuse(http.StatusForbidden, "this server does not answer to the host %.100q; start it with a token, or with --allow-host", host)
	case fromOtherSite(r):
		return refuse(http.StatusForbidden, "this server has no token, so it refuses requests from other sites' pages")
	}
	return nil
}

// guard is middleware that lets a request through unless check refuses it.
func (s *Server) guard(check func(http.ResponseWriter, *http.Request) error) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return s.handle(func(w http.ResponseWriter, r *http.Request) error {
			if err := check(w, r); err != nil {
				return err
			}
			next.ServeHTTP(w, r)
			return nil
		})
	}
}

func (a Access) allows(host string) bool {
	host = strings.TrimSuffix(host, ".")
	if address, err := netip.ParseAddr(host); err == nil && (a.NoAuth || address.IsLoopback()) {
		return true
	}
	return strings.EqualFold(host, "localhost") || slices.ContainsFunc(a.Hosts, func(allowed string) bool {
		return allowed == "*" || strings.EqualFold(host, (&url.URL{Host: allowed}).Hostname())
	})
}

// fromOtherSite reports whether a browser sent the request for a page of another
// origin. Following a link does not count. Unlike [http.CrossOriginProtection]
// it covers GET too, since a download is work that no other site should cause.
func fromOtherSite(r *http.Request) bool {
	switch r.Header.Get("Sec-Fetch-Site") {
	case "same-origin":
		return false
	case "same-site", "cross-site":
		followsLink := r.Method == http.MethodGet &&
			r.Header.Get("Sec-Fetch-Mode") == "navigate" && r.Header.Get("Sec-Fetch-Dest") == "document"
		return !followsLink
	}
	origin := r.Header.Get("Origin")
	if origin == "" {
		return false
	}
	page, err := url.Parse(origin)
	return err != nil || !strings.EqualFold(page.Host, r.Host)
}

// markReplies tells clients that a reply is Warpath's, and browsers that it is not a page.
// The page's own files replace the policy.
func markReplies(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set(api.HeaderAPI, "1")
		w.Header().Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-cache")
		next.ServeHTTP(w, r)
	})
}
