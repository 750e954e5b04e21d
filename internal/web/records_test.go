package web_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/api"
)

func TestRecordsAreShownAndOutliveTheirJob(t *testing.T) {
	const admin, ann = "the-token-of-the-admin", "the-token-of-user-ann"
	users := filepath.Join(t.TempDir(), "users")
	require.NoError(t, os.WriteFile(users, []byte("ann write "+ann+"\n"), 0o600))
	p := open(t, admin, 0, "--users-file", users)
	deal, long, short := twoGames(t)
	job := p.submit(api.TestSet{Name: "season", Reuse: new(false), Cases: []api.Deal{deal, onesided(2)}})
	p.solve(job, long+"\n00")
	p.visit("#/jobs/" + job.ID)
	p.fill("token", admin+"\r")
	p.sees(".figures", "2 of 2")
	require.Zero(t, value[int](p, all("#notice [data-key=beaten]")+".length"))

	hers := p.submit(api.TestSet{Name: "laptop", Cases: []api.Deal{deal}})
	client, err := api.NewClient(p.url, api.WithToken(ann))
	require.NoError(t, err)
	_, err = client.Import(t.Context(), hers.ID, strings.NewReader(short), api.ImportOptions{Source: "<b>her solver"})
	require.NoError(t, err)
	p.sees("#notice", "In 1 case the record is shorter than this job’s game")
	p.press("Download")
	p.sees("dialog .hint", "In 1 case the record is shorter")
	p.press("Cancel")

	p.visit("#/jobs/" + hers.ID)
	p.press("Delete")
	p.sees("dialog", "The records stay")
	p.press("Delete")
	is(p, names, []string{"season"})

	const credit = `found by <b>her solver, set by ann (just now|\d+ \w+ ago)$`
	p.visit("#/jobs/" + job.ID + "/cases")
	is(p, texts(".beats"), []string{fmt.Sprint(len(short))})
	require.Regexp(t, credit, value[string](p, texts("td.credit")+"[0]"))
	p.press("Get the records")
	require.Equal(t, short+"\n00\n", p.download("season-records.txt"))
	p.press("Case 1")
	p.sees(".counter", fmt.Sprint("of ", len(long)))
	require.Regexp(t, fmt.Sprint("^Record", len(short), credit), value[string](p, texts(".figure")+"[1]"))
}

func TestAJobMayStartPaused(t *testing.T) {
	p := open(t, "", 0)
	p.visit("")
	p.drop(p.file("set.txt", "1\n2\n"))
	p.sees(".reading", "1 case")
	p.press("More options")
	p.fill("paused", " ")
	p.press("Start job")
	require.Equal(t, api.StateStopped, p.job().State)
}
