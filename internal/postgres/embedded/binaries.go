package embedded

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// oldestMajor is the oldest Postgres with which a new cluster is made.
const oldestMajor = 14

// installFolders are where packages put Postgres's programs, outside PATH.
var installFolders = []string{
	"/usr/lib/postgresql/*/bin", // Debian
	"/usr/pgsql-*/bin",          // Red Hat
	"/usr/libexec/postgresql*",  // Alpine
	"/opt/homebrew/opt/postgresql*/bin",
	"/usr/local/opt/postgresql*/bin",
	"/Applications/Postgres.app/Contents/Versions/*/bin",
	`C:\Program Files\PostgreSQL\*\bin`,
}

// findBinaries returns the folder with the programs of a major version, or for "" the
// newest that are installed. It downloads them if it must.
func (db *DB) findBinaries(ctx context.Context, major string) (best string, _ error) {
	var unfit []string
	highest, tooOld := 0, false
	for _, dir := range candidates(ctx) {
		switch found, err := db.majorOf(ctx, dir); {
		case errors.Is(err, errNoServer):
		case err != nil:
			unfit = append(unfit, fmt.Sprintf("the one in %s does not run (%v)", dir, err))
		case strconv.Itoa(found) == major:
			return dir, nil
		case major == "" && found < oldestMajor:
			unfit, tooOld = append(unfit, fmt.Sprintf("the one in %s is version %d", dir, found)), true
		case major == "" && found > highest:
			best, highest = dir, found
		}
	}
	if best != "" {
		return best, nil
	}

	downloaded, err := db.download(ctx, major)
	if err == nil {
		return downloaded, nil
	}
	problem, remedy := "no Postgres is installed", "give a --database-url, or install it with:\n  "+installCommand()
	switch {
	case major != "":
		problem = fmt.Sprintf("the data in %s needs Postgres %s, which is not installed", db.cluster(), major)
		remedy = "nothing was changed; install that version from https://www.postgresql.org/download/ and put its programs first in PATH"
	case tooOld: // the system's own package would be that one again
		problem = fmt.Sprintf("Postgres %d or later is needed", oldestMajor)
		remedy = "give a --database-url, or install a later version from https://www.postgresql.org/download/"
	case len(unfit) > 0:
		problem = "no working Postgres is installed"
	}
	return "", fmt.Errorf("%s; a download failed too (%w); %s", strings.Join(append([]string{problem}, unfit...), "; "), err, remedy)
}

// candidates returns the folders that may hold Postgres, each once.
func candidates(ctx context.Context) []string {
	var dirs []string
	if path, err := exec.LookPath("postgres"); err == nil {
		if path, err := filepath.EvalSymlinks(path); err == nil {
			dirs = append(dirs, filepath.Dir(path))
		}
	}
	if dir, err := exec.CommandContext(ctx, "pg_config", "--bindir").Output(); err == nil {
		dirs = append(dirs, strings.TrimSpace(string(dir)))
	}
	for _, pattern := range installFolders {
		matches, _ := filepath.Glob(pattern) // the patterns are well formed
		dirs = append(dirs, slices.DeleteFunc(matches, func(dir string) bool { return slices.Contains(dirs, dir) })...)
	}
	return slices.Compact(dirs)
}

var versionLine = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

// errNoServer is for a folder that has, at most, the client's programs.
var errNoServer = errors.New("there is no initdb")

// majorOf returns the major version of the programs in a folder, or why the
// server's account cannot run them.
func (db *DB) majorOf(ctx context.Context, dir string) (int, error) {
	if _, err := exec.LookPath(filepath.Join(dir, "initdb")); err != nil {
		return 0, errNoServer
	}
	output, err := db.command(ctx, dir, "postgres", "--version").CombinedOutput()
	if match := versionLine.FindSubmatch(output); match != nil {
		return strconv.Atoi(string(match[1]))
	}
	if complaint := strings.Join(strings.Fields(string(output)), " "); complaint != "" {
		return 0, fmt.Errorf("%.400s", complaint) // the loader names the library or the version that it lacks
	}
	return 0, cmp.Or(err, errors.New("it gives no version"))
}

// installCommand says how to install Postgres on this system.
func installCommand() string {
	has := func(program string) bool { _, err := exec.LookPath(program); return err == nil }
	switch {
	case runtime.GOOS == "windows":
		return "winget install PostgreSQL.PostgreSQL.17"
	case runtime.GOOS == "darwin":
		return "brew install postgresql@17"
	case has("dnf"):
		return "sudo dnf install postgresql-server"
	case has("apk"):
		return "sudo apk add postgresql"
	case has("pacman"):
		return "sudo pacman -S postgresql"
	}
	return "sudo apt-get install postgresql"
}

// command prepares one of the Postgres programs in the folder bin.
func (db *DB) command(ctx context.Context, bin, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, filepath.Join(bin, program), args...)
	cmd.Dir, cmd.SysProcAttr = db.Dir, db.account.attributes()
	for _, variable := range os.Environ() {
		if !strings.HasPrefix(variable, "WARPATH_") {
			cmd.Env = append(cmd.Env, variable)
		}
	}
	cmd.Env = append(cmd.Env, "LC_ALL=C")
	return cmd
}
