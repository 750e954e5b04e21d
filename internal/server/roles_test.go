package server

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/api"
)

// team has users whose tokens are their names and "-secret".
var team = Access{Token: "root-secret", Accounts: []Account{
	{User{"rae", api.RoleRead}, "rae-secret"},
	{User{"wes", api.RoleWrite}, "wes-secret"},
	{User{"wyn", api.RoleWrite}, "wyn-secret"},
	{User{"ada", api.RoleAdmin}, "ada-secret"},
}}

func as(user string) string { return "Authorization: Bearer " + user + "-secret" }

func TestEveryRouteWithEveryRole(t *testing.T) {
	t.Parallel()
	s := newSite(t, withAccess(team))
	// Who may call each operation on a job of wes's. Everyone may call the others.
	writers, owners := []string{"wes", "wyn", "ada", "root"}, []string{"wes", "ada", "root"}
	allowed := map[string][]string{
		"submitJob": writers, "importSolutions": writers,
		"editJob": owners, "stopJob": owners, "resumeJob": owners, "deleteJob": owners,
		"deleteRecords": {"ada", "root"},
	}
	bodies := map[string]string{
		"submitJob": twoDeals, "checkTestSet": twoDeals, "play": twoDeals, "importSolutions": "-\n000\n", "editJob": `{"priority": 20}`,
	}
	// The job is finished, so that its events end and its solutions can be fetched.
	newJob := func() string {
		path := s.do("POST /v1/jobs", "6 5 4\n1 2 3\n6 5 4\n1 2 3\n", as("wes")).is(http.StatusCreated).header.Get("Location")
		s.do("PUT "+path+"/solutions", "000\n000\n", as("wes")).is(http.StatusOK)
		return path
	}
	job := newJob()
	for path, item := range loadContract().Paths.Map() {
		for method, operation := range item.Operations() {
			users, restricted := allowed[operation.OperationID]
			if operation.Security == nil {
				require.Equal(t, restricted, operation.Extensions["x-role"] != "read", operation.OperationID)
				require.Equal(t, restricted, operation.Responses.Status(http.StatusForbidden) != nil, operation.OperationID)
			}
			for _, user := range []string{"rae", "wyn", "wes", "ada", "root"} {
				line := method + " " + strings.NewReplacer("/v1/jobs/{id}", job, "{number}", "1", "/v1/records", "/v1/records?before=2001-01-01").Replace(path)
				before := s.do("GET /v1/jobs", "", as("rae")).body
				got := s.do(line, bodies[operation.OperationID], as(user))
				if restricted && !slices.Contains(users, user) {
					require.Equal(t, http.StatusForbidden, got.status, "%s by %s", line, user)
					require.Equal(t, before, s.do("GET /v1/jobs", "", as("rae")).body, "%s by %s", line, user)
					continue
				}
				require.Less(t, got.status, http.StatusMultipleChoices, "%s by %s: %s", line, user, got.body)
				if method == http.MethodDelete {
					job = newJob()
				}
			}
			if operation.Security == nil {
				s.do(method+" "+path, "", as("eve")).refuses(http.StatusUnauthorized, "wrong")
			}
		}
	}
	for _, change := range []string{"job submitted", "job edited", "job stopped", "job resumed", "solutions imported", "job deleted", "records deleted"} {
		require.Regexp(t, `msg="`+change+`" (job|before)=.* user=ada\n`, s.log.String())
	}
	require.NotContains(t, s.log.String(), "secret")
}

func TestJobsHaveOwners(t *testing.T) {
	t.Parallel()
	s := newSite(t, withAccess(team))
	require.JSONEq(t, `{"name": "wes", "role": "write"}`, s.do("GET /v1/user", "", as("wes")).body)
	user, err := s.client.User(t.Context())
	require.NoError(t, err)
	require.Equal(t, api.User{Role: api.RoleAdmin}, user)

	owned := decode[api.Job](s.do("POST /v1/jobs", twoDeals, as("wes"), "Idempotency-Key: k"))
	require.Equal(t, new("wes"), owned.Owner)
	s.do("POST /v1/jobs", twoDeals, as("wyn"), "Idempotency-Key: k").is(http.StatusConflict)
	s.do("DELETE /v1/jobs/"+owned.ID, "", as("wyn")).refuses(http.StatusForbidden, `belongs to "wes"`)
	s.do("DELETE /v1/jobs/"+owned.ID, "", as("rae")).refuses(http.StatusForbidden, "has the role read")

	ownerless := decode[api.Job](s.do("POST /v1/jobs", twoDeals, as("root")))
	require.Nil(t, ownerless.Owner)
	s.do("DELETE /v1/jobs/"+ownerless.ID, "", as("wes")).refuses(http.StatusForbidden, "no owner")
	require.Equal(t, []api.Job{owned}, decode[api.JobPage](s.do("GET /v1/jobs?owner=wes", "", as("rae"))).Jobs)
}

func TestUsersAloneCloseTheServer(t *testing.T) {
	t.Parallel()
	s := newSite(t, withAccess(Access{Accounts: team.Accounts}))
	s.do("GET /v1/jobs", "").is(http.StatusUnauthorized)
	s.do("GET /v1/jobs", "", "Authorization: Bearer ").is(http.StatusUnauthorized)
	s.do("GET /v1/jobs", "", as("rae"), "Host: warpath.example").is(http.StatusOK)
}
