package web_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warpath/api"
	"warpath/internal/postgres/pgtest"
)

func (p *page) edit(job api.Job, changes api.JobEdit) {
	p.t.Helper()
	_, err := p.client.Edit(p.t.Context(), job.ID, changes)
	require.NoError(p.t, err)
}

func (p *page) stop(job api.Job) {
	p.t.Helper()
	_, err := p.client.Stop(p.t.Context(), job.ID)
	require.NoError(p.t, err)
}

func TestADialogSendsOnlyWhatWasChanged(t *testing.T) {
	p := open(t, "", 0)
	job := p.submit(api.TestSet{Name: "heats", TimeLimit: api.Duration(5 * time.Hour), Cases: []api.Deal{onesided(2)}})
	p.stop(job)
	p.restart("--max-time-limit=1h")
	p.visit("#/jobs/" + job.ID)

	p.press("Edit")
	p.edit(job, api.JobEdit{Priority: 70})
	p.fill("name", "finals\r")
	p.sees("h1", "finals")
	require.Equal(t, 70, p.job().Priority)

	p.press("Edit")
	p.edit(job, api.JobEdit{Name: new("theirs")})
	p.press("Save")
	is(p, all("dialog")+".length", 0)
	require.Equal(t, "theirs", *p.job().Name)

	p.press("Resume")
	p.edit(job, api.JobEdit{Priority: 5})
	p.fill("stall_limit", "9m\r")
	p.sees(heading, "Running")
	p.sees(heading, "priority 5 · time limit 1h · stall limit 9m")
}

func TestARenameReachesEveryTitle(t *testing.T) {
	p := open(t, "", 0)
	job := p.tiny("heats")
	for view, name := range map[string]string{"/cases": "semis", "/cases/1": "finals"} {
		p.visit("#/jobs/" + job.ID + view)
		p.edit(job, api.JobEdit{Name: &name})
		p.sees(".trail", name)
		is(p, "document.title.split(' · ')[1]", name)
	}
}

func TestThePageFollowsTheUserAndTheOwner(t *testing.T) {
	const admin, bob = "the-token-of-the-admin", "the-token-of-user-bob"
	users := filepath.Join(t.TempDir(), "users")
	require.NoError(t, os.WriteFile(users, []byte("bob read "+bob+"\n"), 0o600))
	p := open(t, admin, 0, "--users-file", users)
	p.tiny("finals")
	var revoked atomic.Bool
	p.intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if revoked.Load() && strings.HasSuffix(r.Header.Get("Authorization"), admin) {
			r.Header.Set("Authorization", "Bearer revoked")
		}
		server.ServeHTTP(w, r)
	})
	p.visit("")
	p.fill("token", admin+"\r")
	is(p, controls("Delete finals")+".length + "+controls("Start job")+".length", 2)

	revoked.Store(true)
	p.fill("token", bob+"\r")
	p.sees(heading, "You may look and download")
	is(p, texts("[name=owner] option"), []string{"Anyone’s", "Mine"})
	is(p, all("main button")+".filter((e) => e.checkVisibility()).map((e) => e.ariaLabel)", []string{"Download finals"})

	is(p, "(location.hash = '#/?owner=ann') !== ''", true)
	p.sees(".jobs", "There is no job of ann’s")

	p.phone()
	p.sees("#user", "bob (read)")
	is(p, "innerWidth", 320)
}

func TestAnUnsolvedCaseSaysHowThingsStand(t *testing.T) {
	p := open(t, "", 0)
	job := p.tiny("finals")
	p.visit("#/jobs/" + job.ID + "/cases/1")
	p.sees("main", "Nothing is searched until a worker starts")
	p.sees("#notice", "There is no worker")
	p.stop(job)
	p.sees("main", "The job is stopped, so nothing is searched until it is resumed")
	is(p, all("#notice p")+".length", 0)
	p.press("finals")
	p.sees(".progress", "The job is stopped, so nothing is searched until it is resumed")
}

func TestAViewThatCannotLoadDoesNotPassForTheLast(t *testing.T) {
	p := open(t, "", 0)
	job := p.submit(api.TestSet{Cases: []api.Deal{onesided(1), onesided(2)}})
	const answering, failing, frozen = 0, 1, 2
	var state atomic.Int32
	p.intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		switch state.Load() {
		case failing:
			w.WriteHeader(http.StatusBadGateway)
		case frozen:
			<-r.Context().Done()
		default:
			server.ServeHTTP(w, r)
		}
	})
	p.visit("#/jobs/" + job.ID + "/cases/1")
	state.Store(failing)
	is(p, outages, 1)
	state.Store(frozen)
	p.press("Next")
	require.Equal(t, 1, value[int](p, outages))
	is(p, texts("main"), []string{"Loading…"})

	state.Store(answering)
	p.sees("h1", "Case 2")
	is(p, outages, 0)
}

// Reads go on working meanwhile, so no view meets an error.
func TestAReadOnlyDatabaseIsNoticed(t *testing.T) {
	p := open(t, "", 0)
	p.visit("")
	name, other := p.databaseName(), pgtest.URL(t)
	readOnly := func(setting string) {
		pgtest.Exec(t, other, `ALTER DATABASE "`+name+`" SET default_transaction_read_only = `+setting)
		pgtest.Exec(t, other, `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '`+name+`'`)
	}
	const up = "fetch('metrics').then((reply) => reply.text()).then((text) => /^warpath_database_up (.)$/m.exec(text)[1])"

	readOnly("on")
	p.sees("#notice", "read-only")
	is(p, up, "0")
	readOnly("off")
	is(p, all("#notice p")+".length", 0)
	is(p, up, "1")
}
