// Package safefile replaces a file whole or not at all. Every file that a command
// writes goes through it. It knows nothing of what files hold.
//
// The new content goes to a hidden draft beside the file. The draft gets the file's
// mode and owner, is synced to the disk, and is then renamed over the file.
package safefile

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// Write puts what write produces in the file at path, or in the one that a link there leads to.
// As with os.WriteFile, the mode is for a file that does not exist yet.
func Write(path string, mode fs.FileMode, write func(io.Writer) error) error {
	if !IsStream(path) {
		return replace(path, mode, func(draft *os.File) error { return Buffered(draft, write) })
	}
	stream, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	return errors.Join(Buffered(stream, write), stream.Close())
}

func replace(path string, mode fs.FileMode, fill func(draft *os.File) error) error {
	draft, target, err := newDraft(path, mode)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(fill(draft), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := os.Rename(draft.Name(), target); err != nil {
		return err
	}
	if folder, err := os.Open(filepath.Dir(target)); err == nil {
		defer folder.Close()
		_ = folder.Sync() // which makes the rename last, on the systems that can
	}
	return nil
}

// Check reports now, before any long work, what would make Write fail.
func Check(path string) error {
	if IsStream(path) {
		return nil
	}
	draft, _, err := newDraft(path, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(draft.Close(), os.Remove(draft.Name()))
}

// IsStream reports whether path is written to and never replaced: a pipe, a device,
// or a file that the shell has opened as this process's output.
func IsStream(path string) bool {
	info, err := os.Stat(path)
	if err != nil || info.IsDir() {
		return false
	}
	output, err := os.Stdout.Stat()
	return !info.Mode().IsRegular() || err == nil && os.SameFile(info, output)
}

// Same reports whether two paths lead to one file, which need not exist yet.
func Same(a, b string) bool {
	a, b = resolve(a), resolve(b)
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(infoA, infoB)
	}
	folderA, folderB := filepath.Dir(a), filepath.Dir(b)
	return filepath.Base(a) == filepath.Base(b) && (folderA == folderB || Same(folderA, folderB))
}

// Buffered calls write with a buffer before w.
func Buffered(w io.Writer, write func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(w, 1<<16)
	if err := write(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}

// newDraft makes the file that a rename can put in the place of target, where path leads.
func newDraft(path string, mode fs.FileMode) (draft *os.File, target string, err error) {
	defer func() {
		if failure, ok := errors.AsType[*fs.PathError](err); ok {
			err = failure.Err // the draft's name would mean nothing to the user
		}
		if err != nil {
			err = fmt.Errorf("cannot write %s: %w", path, err)
		}
	}()
	target = resolve(path)
	name := filepath.Join(filepath.Dir(target), ".warpath-"+rand.Text())
	old, err := os.Stat(target)
	if errors.Is(err, fs.ErrNotExist) {
		draft, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		return draft, target, err
	}
	if err == nil {
		err = mayReplace(target, old)
	}
	if err == nil {
		draft, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	}
	if err != nil {
		return nil, "", err
	}
	copyOwner(draft, old)
	_ = draft.Chmod(old.Mode().Perm()) // some file systems have no modes
	return draft, target, nil
}

// mayReplace refuses a file that could not be written in place, though a rename would get round that.
func mayReplace(path string, info fs.FileInfo) error {
	switch {
	case info.IsDir():
		return errors.New("it is a folder; to write files into it, end it with /")
	case info.Mode().Perm()&0o222 == 0: // root could open it
		return errors.New("it is read-only")
	case isPinned(path, info):
		return errors.New("it is another user's, in a folder that lets only the owner replace it")
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return file.Close()
}

// resolve follows the links in a path, also one to a file that does not exist yet.
func resolve(path string) string {
	const mostLinks = 40 // after a longer chain, or a loop, the system gives the error
	for range mostLinks {
		folder, name := filepath.Split(path)
		if plain, err := filepath.EvalSymlinks(folder + "."); err == nil {
			folder = plain + string(filepath.Separator)
		}
		link, err := os.Readlink(folder + name)
		if err != nil {
			return folder + name
		}
		if path = link; !filepath.IsAbs(link) {
			path = folder + link
		}
	}
	return path
}

// Lock keeps other callers from a file between its reading and its replacing. The lock
// is on the folder, since the file itself is replaced. Saving matters more than the lock,
// so Lock goes on without one that the system lacks, or that another program holds for long.
func Lock(path string) (unlock func()) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	lock := flock.New(filepath.Dir(resolve(path)), flock.SetFlag(os.O_RDONLY))
	_, _ = lock.TryLockContext(ctx, 5*time.Millisecond)
	return func() { _ = lock.Close() }
}

// Backup copies a file to FILE~, with its mode, and returns that name. An earlier
// FILE~ is not lost: it becomes FILE.~1~, or takes the next number that is free.
func Backup(path string) (string, error) {
	old, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer old.Close()
	info, err := old.Stat()
	if err != nil {
		return "", err
	}
	name := path + "~"
	for n := 1; exists(name); n++ {
		if free := fmt.Sprintf("%s.~%d~", path, n); !exists(free) {
			if err := os.Rename(name, free); err != nil {
				return "", err
			}
		}
	}
	return name, replace(name, info.Mode().Perm(), func(draft *os.File) error {
		copyOwner(draft, info)
		_, err := io.Copy(draft, old)
		return err
	})
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
