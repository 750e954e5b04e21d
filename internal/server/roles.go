package server

import (
	"crypto/sha256"
	"log/slog"
	"net/http"
	"strings"

	"warpath/api"
	"warpath/internal/job"
)

// keyring has the users by the digests of their tokens. How long it takes to look a
// digest up tells nothing of a token's length or its bytes.
type keyring map[[sha256.Size]byte]User

func newKeyring(access Access) keyring {
	keys := keyring{}
	if access.Token != "" {
		keys[sha256.Sum256([]byte(access.Token))] = User{Role: api.RoleAdmin}
	}
	for _, account := range access.Accounts {
		keys[sha256.Sum256([]byte(account.Token))] = account.User
	}
	return keys
}

// identify says whose request it is. With no keys, everyone is an admin.
func (keys keyring) identify(r *http.Request) (User, error) {
	if len(keys) == 0 {
		return User{Role: api.RoleAdmin}, nil
	}
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return User{}, refuse(http.StatusUnauthorized, "this server needs a token, sent as Authorization: Bearer TOKEN")
	}
	user, found := keys[sha256.Sum256([]byte(strings.TrimSpace(token)))]
	if !found {
		return User{}, refuse(http.StatusUnauthorized, "the token is wrong")
	}
	return user, nil
}

// userOf returns the user of a request that has passed requireRole.
func (s *Server) userOf(r *http.Request) User {
	user, _ := s.keys.identify(r)
	return user
}

// requireRole is middleware that lets in the users who have at least a role.
func (s *Server) requireRole(role api.Role) func(http.Handler) http.Handler {
	return s.guard(func(_ http.ResponseWriter, r *http.Request) error {
		user, err := s.keys.identify(r)
		if err == nil && !user.may(role) {
			return refuse(http.StatusForbidden, "the user %q has the role %s, and this needs %s", user.Name, user.Role, role)
		}
		return err
	})
}

// requireOwner lets only a job's owner and the admins through. An owner never changes, so the look needs no lock.
func (s *Server) requireOwner(_ http.ResponseWriter, r *http.Request) error {
	user := s.userOf(r)
	if user.may(api.RoleAdmin) {
		return nil
	}
	j, err := onJob(r, s.Store.Job)
	switch {
	case err != nil || j.Owner == user.Name:
		return err
	case j.Owner == "":
		return refuse(http.StatusForbidden, "this job has no owner, so only an admin may change or delete it")
	}
	return refuse(http.StatusForbidden, "this job belongs to %q, and only its owner or an admin may change or delete it", j.Owner)
}

// logChange records what a request did, and who made it.
func (s *Server) logChange(r *http.Request, what string, attributes ...slog.Attr) {
	if user := s.userOf(r); user.Name != "" {
		attributes = append(attributes, slog.String("user", user.Name))
	}
	s.Log.LogAttrs(r.Context(), slog.LevelInfo, what, attributes...)
}

func jobAttr(id job.ID) slog.Attr { return slog.String("job", id.String()) }

func (s *Server) getUser(w http.ResponseWriter, r *http.Request, _ *options) error {
	user := s.userOf(r)
	return reply(w, api.User{Name: orNull(user.Name), Role: user.Role})
}
