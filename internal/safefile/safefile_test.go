package safefile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func text(content string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	}
}

func requireFile(t *testing.T, path, want string, mode fs.FileMode) {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, want, string(content))
	info, err := os.Stat(path)
	require.NoError(t, err)
	require.Equal(t, mode, info.Mode().Perm())
}

func TestAFileIsReplacedWholeOrNotAtAllAndKeepsItsMode(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("best", []byte("old"), 0o640))
	failure := errors.New("no more")
	require.ErrorIs(t, Write("best", 0o666, func(w io.Writer) error { return errors.Join(text("half")(w), failure) }), failure)
	requireFile(t, "best", "old", 0o640)
	require.NoError(t, Check("best"))
	require.NoError(t, Write("best", 0o666, text("new")))
	requireFile(t, "best", "new", 0o640)
	left, err := os.ReadDir(".")
	require.NoError(t, err)
	require.Len(t, left, 1)
}

func TestLinksAreFollowedAndStay(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.MkdirAll("real/deep", 0o700))
	require.NoError(t, os.Symlink("real/deep", "short"))
	require.NoError(t, os.Symlink("../new", "real/deep/link"))
	require.NoError(t, Write("short/link", 0o666, text("new")))
	require.FileExists(t, "real/new")
	_, err := os.Readlink("real/deep/link")
	require.NoError(t, err)

	require.NoError(t, os.Symlink("nowhere/file", "dangling"))
	require.ErrorContains(t, Check("dangling"), "cannot write dangling: no such file")
	require.NoError(t, os.Symlink("loop", "loop"))
	require.ErrorContains(t, Check("loop"), "too many levels")
}

func TestAReadOnlyFileIsRefusedEvenToRoot(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("kept", []byte("old"), 0o400))
	require.ErrorContains(t, Check("kept"), "read-only")
	require.ErrorContains(t, Write("kept", 0o666, text("new")), "read-only")
	requireFile(t, "kept", "old", 0o400)
}

func TestSameComparesFilesAndNotSpellings(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	require.NoError(t, os.Mkdir("sub", 0o700))
	require.NoError(t, os.WriteFile("old", nil, 0o600))
	require.NoError(t, errors.Join(os.Link("old", "hard"), os.Symlink("new", "soft"), os.Symlink(".", "here")))
	for _, pair := range [][2]string{{"old", "hard"}, {"new", "soft"}, {"new", filepath.Join(dir, "new")}, {"here/new", "sub/../new"}} {
		require.True(t, Same(pair[0], pair[1]), pair)
	}
	for _, pair := range [][2]string{{"old", "new"}, {"new", "sub/new"}, {"a/new", "b/new"}} {
		require.False(t, Same(pair[0], pair[1]), pair)
	}
}

func TestNoBackupIsEverLost(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, content := range []string{"first", "second", "third"} {
		require.NoError(t, os.WriteFile("best", []byte(content), 0o600))
		name, err := Backup("best")
		require.NoError(t, err)
		require.Equal(t, "best~", name)
	}
	for name, want := range map[string]string{"best": "third", "best~": "third", "best.~1~": "first", "best.~2~": "second"} {
		requireFile(t, name, want, 0o600)
	}
}

func TestANewFileIsNeverMoreOpenThanItsMode(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, Write("private", 0o600, func(w io.Writer) error {
		drafts, err := filepath.Glob("*")
		require.NoError(t, err)
		require.Len(t, drafts, 1)
		requireFile(t, drafts[0], "", 0o600)
		return text("new")(w)
	}))
	requireFile(t, "private", "new", 0o600)
}
