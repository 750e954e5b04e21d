// Package servicetest runs the real warpath binary, and finds the other programs
// that tests set beside it.
package servicetest

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Patience is how long a test waits for something that should take a moment,
// and Tick is how often it looks.
const (
	Patience = 2 * time.Minute
	Tick     = 50 * time.Millisecond
)

var buildDir string

// Binary builds warpath once, where any user can run it, and returns its path.
// The package's TestMain must end with RemoveBinary.
var Binary = sync.OnceValues(func() (string, error) {
	out, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}").Output()
	if err != nil {
		return "", fmt.Errorf("finding the module: %w", err)
	}
	// go test reuses a result until something that the test looked at changes.
	for _, dir := range []string{"api", "cmd", "deploy", "internal", "migrations"} {
		sources := filepath.Join(strings.TrimSpace(string(out)), dir)
		if err := filepath.WalkDir(sources, func(_ string, _ fs.DirEntry, err error) error { return err }); err != nil {
			return "", err
		}
	}
	if buildDir, err = os.MkdirTemp("", "warpath-test-"); err != nil {
		return "", err
	}
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", buildDir, "warpath/cmd/warpath").CombinedOutput(); err != nil {
		return "", fmt.Errorf("building warpath: %w\n%s", err, out)
	}
	return filepath.Join(buildDir, "warpath"), os.Chmod(buildDir, 0o755)
})

// RemoveBinary removes what Binary built.
func RemoveBinary() {
	os.RemoveAll(buildDir)
}

// Tool returns the path of the first of the programs that is installed. With none
// the test is skipped, or fails if CI is true.
func Tool(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") == "true" {
		t.Fatalf("%s is not installed", names[0])
	}
	t.Skipf("%s is not installed", names[0])
	return ""
}

// Process is a running program.
type Process struct {
	URL string // where it listens; only Start sets it
	cmd *exec.Cmd
	log string
}

// Run starts a program, with env in place of any WARPATH_ variables, and kills
// it when the test ends. A test that fails shows the program's output.
func Run(t testing.TB, env []string, path string, args ...string) *Process {
	t.Helper()
	p := &Process{cmd: exec.Command(path, args...), log: filepath.Join(t.TempDir(), "log")}
	log, err := os.Create(p.log)
	require.NoError(t, err)
	defer log.Close()
	p.cmd.Stdout, p.cmd.Stderr = log, log
	p.cmd.Env = append(slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "WARPATH_") }), env...)
	require.NoError(t, p.cmd.Start())
	t.Cleanup(func() {
		p.Kill()
		if t.Failed() {
			t.Logf("%s %s:\n%s", filepath.Base(path), strings.Join(args, " "), p.Output())
		}
	})
	return p
}

// Start runs warpath serve or warpath worker, and waits until it is ready. It
// listens on a free loopback port, unless args or env say where.
func Start(t testing.TB, env []string, args ...string) *Process {
	t.Helper()
	binary, err := Binary()
	require.NoError(t, err)
	file := filepath.Join(t.TempDir(), "url")
	p := Run(t, append([]string{"WARPATH_LISTEN=127.0.0.1:0"}, env...), binary, append(slices.Clip(args), "--url-file", file)...)
	require.Eventually(t, func() bool {
		url, _ := os.ReadFile(file)
		p.URL = strings.TrimSpace(string(url))
		return p.URL != ""
	}, Patience, Tick, "warpath did not start")
	return p
}

// Output returns what the program has written so far.
func (p *Process) Output() string {
	out, _ := os.ReadFile(p.log)
	return string(out)
}

// Kill ends the program at once, if it is still running.
func (p *Process) Kill() {
	_ = p.cmd.Process.Kill()
	_ = p.cmd.Wait()
}
