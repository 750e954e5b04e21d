package cli

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// submit stores a job, and returns its id.
func (b *background) submit(t *testing.T, deals string, flags ...string) string {
	t.Helper()
	return strings.TrimSpace(b.ask(t, deals, append([]string{"submit", "-"}, flags...)...))
}

func TestAJobIsFoundByItsNameOrEitherEndOfItsID(t *testing.T) {
	t.Parallel()
	s := idleService(t)
	finals := s.submit(t, clientDeals, "--name", "finals 100%")
	twin, otherTwin := s.submit(t, clientDeals, "--name", "twin"), s.submit(t, clientDeals, "--name", "twin")
	shared := s.submit(t, clientDeals, "--name", finals[:2])
	lookalike := s.submit(t, clientDeals, "--name", twin[29:])
	for text, want := range map[string]string{
		"finals 100%": finals, shortID(twin): twin, strings.ToUpper(twin[19:]): twin,
		otherTwin[29:]: otherTwin,
		finals[:30]:    finals,
		twin[29:]:      lookalike, finals[:2]: shared, // a name comes before less than the short form
	} {
		require.Equal(t, want, jobIn(t, s.ask(t, "", "status", text, "--json")).ID, text)
	}

	ambiguous := s.try(t, "", "delete", "twin")
	requireRefusal(t, ambiguous, exitFailed, twin)
	require.Contains(t, ambiguous.stderr, otherTwin)
	s.ask(t, "", "edit", otherTwin, "--name", shortID(twin))
	requireRefusal(t, s.try(t, "", "delete", shortID(twin)), exitFailed, "more than one job")
	for _, text := range []string{"finals", "FINALS 100%"} {
		requireRefusal(t, s.try(t, "", "delete", text), exitFailed, "none has that name")
	}
	require.Contains(t, warpath(t, "", "__complete", "compare", "--server", s.url, "twin", "fin").stdout, "finals 100%\t"+shortID(finals))
}

func shortID(id string) string { return id[len(id)-8:] }

func TestAChangeNeedsANameOrEightDigits(t *testing.T) {
	t.Parallel()
	s := idleService(t)
	id := s.submit(t, clientDeals, "--name", "finals")
	before := s.ask(t, "", "jobs", "--json")
	for _, text := range []string{id[:1], id[35:], id[:7], id[29:], "-" + id[29:]} {
		require.Contains(t, s.ask(t, "", "status", "--server", s.url, strings.Trim(text, "-")), id)
		for _, command := range [][]string{{"delete"}, {"stop"}, {"resume"}, {"edit", "--name", "other"}, {"import"}} {
			args := append(command, "--server", s.url, "--", text)
			if command[0] == "import" {
				args = append(args, "-")
			}
			requireRefusal(t, warpath(t, "000\n000\n", args...), exitFailed, "at least 8 digits")
		}
	}
	require.Equal(t, before, s.ask(t, "", "jobs", "--json"))
	s.ask(t, "", "stop", id[:8])
	require.Equal(t, "deleted "+id+" (finals)\n", s.ask(t, "", "delete", shortID(id)))
}
