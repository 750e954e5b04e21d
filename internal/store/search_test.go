package store_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/api"
	"warpath/internal/job"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/store"
	"warpath/internal/store/storetest"
	"warpath/internal/war"
)

// submitNamed stores a job with a small case for each name.
func submitNamed(t testing.TB, db *store.Store, names []string) job.ID {
	t.Helper()
	deals := storetest.Deals(war.Recipe{Cases: len(names), Cards: 10, Seed: 1})
	for i, name := range names {
		deals[i].Name = name
	}
	j, _, err := db.Submit(t.Context(), job.Submission{Deals: deals})
	require.NoError(t, err)
	return j.ID
}

func TestSearchIsPlainTextInAnyLetterCase(t *testing.T) {
	db := newStore(t)
	names := []string{
		"Finals 100%", "finals_b", "a.b [c] (d|e) \\f ^$ {1} *+? ***=", "two\nlines", "", "ФИНАЛ", "Οδός", "Straße", "GASSE",
		"İzmir", "Ilık", "Ärger", "A\u0308ra", "决赛", "Երևան", "ﬁn", "\u0958", "Ꭰꭱ", "fußsack",
	}
	id := submitNamed(t, db, names)
	find := func(text string) (found []string) {
		cases, _, err := db.Cases(t.Context(), id, store.CaseQuery{Search: text})
		require.NoError(t, err, text)
		for _, c := range cases {
			found = append(found, c.Name)
		}
		return found
	}
	for text, want := range map[string][]string{
		"FINAL": {"Finals 100%", "finals_b"}, "%": {"Finals 100%"}, "_": {"finals_b"}, "f%s": nil, "fin_ls": nil,
		".": {names[2]}, `\`: {names[2]}, "[": {names[2]}, "'": nil, `\d`: nil, "x|y": nil,
		"финал": {"ФИНАЛ"}, "ΟΔΌΣ": {"Οδός"}, "STRASSE": {"Straße"}, "gaße": {"GASSE"}, "izmir": {"İzmir"}, "ILIK": {"Ilık"},
		"är": {"Ärger", "A\u0308ra"}, "a\u0308rg": {"Ärger"}, "arg": nil, "赛": {"决赛"},
	} {
		require.Equal(t, want, find(text), text)
	}
	for _, name := range names {
		for _, text := range []string{name, strings.ToUpper(name), strings.ToLower(name)} {
			require.Contains(t, find(text), name, text)
		}
	}
	require.Empty(t, find(strings.Repeat("ißä", job.MaxName/3)))
}

func TestJobsAreFilteredAcrossPages(t *testing.T) {
	db := newStore(t)
	var jobs []job.Job
	for _, sub := range [][2]string{{"Final", "ann"}, {"heat", "ann"}, {"semifinal", "bob"}, {"final", "ann"}} {
		j, _, err := db.Submit(t.Context(), job.Submission{Options: job.Options{Name: sub[0]}, Owner: sub[1], Deals: storetest.Deals(three)})
		require.NoError(t, err)
		jobs = append(jobs, j)
	}
	find := func(query store.JobQuery) (found []int) {
		for query.Limit = 1; ; {
			page, next, err := db.Jobs(t.Context(), query)
			require.NoError(t, err)
			for _, j := range page {
				found = append(found, slices.Index(jobs, j))
			}
			if query.Cursor = next; next == "" {
				return found
			}
		}
	}
	require.Equal(t, []int{3, 2, 0}, find(store.JobQuery{Search: "FINAL"}))
	require.Equal(t, []int{3, 0}, find(store.JobQuery{Search: "FINAL", Owner: "ann", State: job.Running}))
	require.Equal(t, []int{3}, find(store.JobQuery{Name: "final"}))
	require.Equal(t, []int{1, 0}, find(store.JobQuery{Before: jobs[2].CreatedAt}))
	require.Equal(t, []int{1}, find(store.JobQuery{IDSuffix: strings.ToUpper(jobs[1].ID.String()[20:])}))
	require.Empty(t, find(store.JobQuery{IDSuffix: jobs[1].ID.String()[20:35]}))
	_, _, err := db.Jobs(t.Context(), store.JobQuery{IDSuffix: "a%a"})
	require.Equal(t, job.Malformed, job.CodeOf(err))

	jobs[0], err = db.Edit(t.Context(), jobs[0].ID, new("Last HEAT"), 0)
	require.NoError(t, err)
	require.Equal(t, []int{1, 0}, find(store.JobQuery{Search: "heat"}))
	require.Equal(t, []int{3, 2}, find(store.JobQuery{Search: "final"}))
}

func TestCasesComeInEachOrderAcrossPages(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	db := storetest.Open(t, url)
	id := submitNamed(t, db, []string{"x", "x", "x", "x", "x", "other"})
	pgtest.Exec(t, url, `
		UPDATE cases SET length = l, lower_bound = b, attempts = a, moves = substr('\x00'::bytea, 1, (l + 7) / 8)
		FROM (VALUES (1, 5, 1, 7), (2, 0, 3, 0), (3, 8, 8, 9000000000), (4, 5, 4, 7), (5, 3, 1, 8)) v (n, l, b, a) WHERE number = n`)
	for order, want := range map[api.CaseOrder][]int{
		api.CaseOrderNumber: {1, 2, 3, 4, 5}, api.CaseOrderWorst: {2, 3, 1, 4, 5}, api.CaseOrderBest: {5, 1, 4, 3, 2},
		api.CaseOrderGap: {2, 1, 5, 4, 3}, api.CaseOrderAttempts: {3, 5, 1, 4, 2},
	} {
		var got []int
		for query := (store.CaseQuery{Order: order, Search: "X", Limit: 1}); ; {
			page, next, err := db.Cases(t.Context(), id, query)
			require.NoError(t, err)
			got = append(got, page[0].Number)
			if query.Cursor = next; next == "" {
				break
			}
		}
		require.Equal(t, want, got, order)
	}
}

// BenchmarkSearch looks among 20,000 jobs and 100,000 cases for the last that it comes to, so it reads every name.
func BenchmarkSearch(b *testing.B) {
	url := pgtest.URL(b)
	db := storetest.Open(b, url)
	names := make([]string, war.MaxCases)
	for i := range names {
		names[i] = fmt.Sprintf("Финал final-%06d.txt", i+1)
	}
	id := submitNamed(b, db, names)
	pgtest.Exec(b, url, `
		INSERT INTO jobs (id, name, folded_name, layout, state, strategy, time_limit_ns, stall_limit_ns, target, cases)
		SELECT lpad(to_hex(20001 - number), 32, '0')::uuid, name, folded_name, 'lines', 'stopped', 'auto', 0, 0, 0, 1
		FROM cases WHERE number <= 20000`)

	for script, start := range map[string]string{"ascii": "FINAL-", "cyrillic": "ФИНАЛ FINAL-"} {
		b.Run("jobs/"+script, func(b *testing.B) {
			for b.Loop() {
				jobs, _, err := db.Jobs(b.Context(), store.JobQuery{Search: start + "020000"})
				require.NoError(b, err)
				require.Len(b, jobs, 1)
			}
		})
		for _, order := range []api.CaseOrder{api.CaseOrderNumber, api.CaseOrderWorst, api.CaseOrderGap} {
			b.Run(fmt.Sprintf("cases/%s/sort=%s", script, order), func(b *testing.B) {
				for b.Loop() {
					cases, _, err := db.Cases(b.Context(), id, store.CaseQuery{Order: order, Search: start + "100000"})
					require.NoError(b, err)
					require.Len(b, cases, 1)
				}
			})
		}
	}
}
