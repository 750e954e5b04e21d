package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warpath/api"
)

func TestTheViewFollowsTheObjective(t *testing.T) {
	p := open(t, "", 0)
	deal, long, short := twoGames(t)
	total := len(short) + len(long) + 4
	job, err := p.client.SubmitSet(t.Context(), api.TestSet{Name: "finals", Target: total, Reuse: new(false), Cases: []api.Deal{deal, deal, onesided(4)}},
		api.SubmitOptions{Objective: api.ObjectiveTotal})
	require.NoError(t, err)
	score, chart := all(".figure")+"[0].innerText", all(".progress svg")+"[0].ariaLabel.split(' in ')[0]"
	p.solve(job, long+"\n"+long+"\n0000")
	p.visit("#/jobs/" + job.ID)
	require.Contains(t, value[string](p, score), fmt.Sprintf("Total\n%d\n", 2*len(long)+4))

	_, err = p.client.Import(t.Context(), job.ID, strings.NewReader(short+"\n-\n-"), api.ImportOptions{Source: "ann's solver"})
	require.NoError(t, err)
	p.sees(heading, "Target met")
	p.sees(".worst", "ann's solver")
	until(p, chart, func(c *assert.CollectT, got string) {
		assert.Regexp(c, fmt.Sprintf(`^The total length went from \d+ to %d rounds$`, total), got)
	})

	p.press("Resume")
	p.sees("dialog .hint", fmt.Sprint("Lower the target below ", total))
	p.choose("objective", "proofs")
	is(p, all("[name=target]")+".map((e) => [e.value, e.placeholder])[0]", []string{"", "proofs, at least"})
	p.fill("target", "2\r")
	p.sees("dialog .error", "Target is already met")
	p.fill("target", "3\r")
	p.sees(heading, "most proofs")
	require.Contains(t, value[string](p, score), "Proven optimal\n2 of 3")
	is(p, chart+".replace(/from \\d+ /, '')", "The proven cases went to 2")

	p.press("All cases")
	p.sees("h1", "Cases")
	p.press("Download")
	require.Contains(t, p.download("finals-cases.csv"), "ann's solver")
	p.press("Jobs")
	p.sees(".jobs td.score", "2\nproven")
}
