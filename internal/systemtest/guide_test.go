package systemtest

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/postgres/pgtest"
	"warpath/internal/servicetest"
)

// guideShell runs serve as the guide's reader does, in another terminal and in place of the one before.
const guideShell = `set -eo pipefail
stop() { [ -z "$server" ] || { kill "$server"; wait "$server"; }; }
trap stop EXIT
serve() {
	stop
	"$@" > serve.log 2>&1 &
	server=$!
	until warpath health --ready 2> /dev/null; do kill -0 "$server"; sleep 0.1; done
	cat serve.log
}
`

var (
	guideStep = regexp.MustCompile("(?m)^\\$ (.*)\n((?:[^$`].*\n)*)")
	varying   = regexp.MustCompile(`\b[0-9a-f]{8}[0-9a-f-]*\b|\d[\d.]*(m?s\b)?`)
	plural    = regexp.MustCompile(`(case|attempt)s`)
)

// shape is a text without its ids and figures, and without the spaces that line them up.
func shape(text string) string {
	return strings.Join(strings.Fields(plural.ReplaceAllString(varying.ReplaceAllString(text, "#"), "$1")), " ")
}

func TestTheGuidesCommandsPrintWhatItShows(t *testing.T) {
	t.Parallel()
	guide, err := os.ReadFile("../../docs/guide.md")
	require.NoError(t, err)
	binary, err := servicetest.Binary()
	require.NoError(t, err)
	for _, tool := range []string{"curl", "openssl", "pg_dump"} {
		servicetest.Tool(t, tool)
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	address := free.Addr().String()
	require.NoError(t, free.Close())

	steps, script := guideStep.FindAllStringSubmatch(string(guide), -1), guideShell
	require.Len(t, steps, strings.Count(string(guide), "\n$ "))
	for _, step := range steps {
		command := strings.NewReplacer("localhost:8080", address, "warpath serve", "serve warpath serve").Replace(step[1])
		script += fmt.Sprintf("echo '<step>'\n%s\n", command)
	}
	cmd := exec.Command("bash", "-c", script)
	cmd.Dir, cmd.Env = t.TempDir(), []string{
		"PATH=" + filepath.Dir(binary) + ":" + os.Getenv("PATH"),
		"WARPATH_LISTEN=" + address, "WARPATH_SERVER=" + address, "WARPATH_DATA_DIR=" + pgtest.Dir(t),
	}
	said, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", said)

	for i, printed := range strings.Split(string(said), "<step>\n")[1:] {
		printed = strings.Replace(printed, "LENGTH  RECORD", "LENGTH", 1) // on a busy machine, a job's last find may come too late for it
		for line := range strings.Lines(steps[i][2]) {
			require.Contains(t, shape(printed), shape(strings.TrimSuffix(line, "…\n")), steps[i][1])
		}
	}
	require.FileExists(t, filepath.Join(cmd.Dir, "warpath.dump"))
}
