//go:build unix

package embedded

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// errRefused is the error of a connection that nobody listens for.
const errRefused = syscall.ECONNREFUSED

// account is who runs the server. Its zero value is the current user.
type account struct {
	name       string
	credential *syscall.Credential
}

// findAccount picks an unprivileged account if this process is root, which
// Postgres refuses to be. A cluster that exists stays with its owner.
func findAccount(cluster string) (account, error) {
	if os.Geteuid() != 0 {
		return account{}, nil
	}
	if info, err := os.Stat(cluster); err == nil {
		if owner := info.Sys().(*syscall.Stat_t); owner.Uid != 0 {
			return account{fmt.Sprint("user ", owner.Uid), &syscall.Credential{Uid: owner.Uid, Gid: owner.Gid}}, nil
		}
	}
	for _, name := range []string{"warpath", "postgres", "nobody"} {
		found, err := user.Lookup(name)
		if err != nil {
			continue
		}
		// macOS gives nobody the id -2, which the conversion wraps as the kernel does.
		uid, errUID := strconv.ParseInt(found.Uid, 10, 64)
		gid, errGID := strconv.ParseInt(found.Gid, 10, 64)
		if errUID == nil && errGID == nil && uid != 0 {
			return account{name, &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}}, nil
		}
	}
	return account{}, errors.New("the database cannot run as root, and there is no account named warpath, postgres or nobody; add one, or run as an ordinary user")
}

// attributes puts a child in a group of its own, so that Ctrl-C reaches warpath
// alone, which needs the server until it has saved its work.
func (a account) attributes() *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{Credential: a.credential, Setpgid: true}
	endWithParent(attributes)
	return attributes
}

func (a account) own(path string) error {
	if a.credential == nil {
		return nil
	}
	return os.Lchown(path, int(a.credential.Uid), int(a.credential.Gid))
}

// makeDataDir makes a folder that the account can enter. It opens up no folder
// but an empty or a new one, so it never exposes anything.
func (a account) makeDataDir(dir string) error {
	if a.credential == nil {
		return os.MkdirAll(dir, 0o700)
	}
	var missing []string
	parent := filepath.Dir(dir)
	for _, err := os.Stat(parent); errors.Is(err, os.ErrNotExist); _, err = os.Stat(parent) {
		missing, parent = append(missing, parent), filepath.Dir(parent)
	}
	if err := a.enter(parent); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o711); err != nil {
		return err
	}
	for _, made := range missing {
		if err := os.Chmod(made, 0o711); err != nil { // whatever the umask
			return err
		}
	}
	if entries, err := os.ReadDir(dir); err == nil && len(entries) == 0 && a.enter(dir) != nil {
		if err := os.Chmod(dir, 0o711); err != nil {
			return err
		}
	}
	return a.enter(dir)
}

// enter tries a folder as the account, which takes access lists into account.
func (a account) enter(dir string) error {
	cmd := exec.Command("/bin/sh", "-c", ":")
	cmd.Dir, cmd.SysProcAttr = dir, a.attributes()
	if err := cmd.Run(); errors.Is(err, os.ErrPermission) {
		return fmt.Errorf("the database cannot run as root, so it runs as %s, who cannot enter %s; choose a --data-dir elsewhere, such as /var/lib/warpath", a.name, dir)
	}
	return nil
}

// socketDir matches the folders that leave room for the socket's name within the
// system's limit of 103 bytes or more, and that need no quoting anywhere.
var socketDir = regexp.MustCompile(`^[\w./-]{1,88}$`)

// newEndpoint puts the socket in a folder that only the account can enter, which
// is all the authentication there is. The server listens on no network address.
func (db *DB) newEndpoint() (endpoint, error) {
	e := endpoint{initdbArgs: []string{"--auth=trust"}, authority: name + "@", socketDir: db.path("run")}
	if !socketDir.MatchString(e.socketDir) {
		e.socketDir = fmt.Sprintf("/tmp/warpath-%.8x", sha256.Sum256([]byte(db.Dir)))
	}
	e.serverArgs = []string{"-h", "", "-p", "5432", "-k", e.socketDir, "-c", "unix_socket_permissions=0700"}
	e.query = "host=" + e.socketDir + "&port=5432&sslmode=disable"
	return e, nil
}

// clearWay removes what an earlier server left, and makes the socket's folder if it has gone.
func (db *DB) clearWay(ctx context.Context) error {
	if err := db.stopLeftover(ctx); err != nil {
		return err
	}
	dir := db.endpoint.socketDir
	err := os.Mkdir(dir, 0o700)
	if err == nil {
		err = db.account.own(dir)
	}
	if err != nil && !errors.Is(err, os.ErrExist) {
		return err
	}
	info, err := os.Lstat(dir)
	if err != nil {
		return err
	}
	owner := cmp.Or(db.account.credential, &syscall.Credential{Uid: uint32(os.Geteuid())})
	if !info.IsDir() || info.Mode().Perm() != 0o700 || info.Sys().(*syscall.Stat_t).Uid != owner.Uid {
		return fmt.Errorf("the socket's folder %s is not private to the database's account; remove it", dir)
	}
	// With no server on the cluster the socket's lock is stale. Postgres would refuse
	// one that is empty, or that has the number of any process of the same account.
	if _, err := os.Stat(db.pidFile()); errors.Is(err, os.ErrNotExist) {
		_ = os.Remove(filepath.Join(dir, ".s.PGSQL.5432.lock")) // there is none after a clean stop
	}
	return nil
}

// freeSpace returns the bytes that an ordinary account can still write in a folder.
func freeSpace(dir string) int64 {
	var stat syscall.Statfs_t
	if err := syscall.Statfs(dir, &stat); err != nil || stat.Blocks == 0 {
		return unknownSpace
	}
	return int64(stat.Bavail) * int64(stat.Bsize) //nolint:unconvert // the types differ by system
}

// shutDown asks a server to stop. Either way no committed data is lost.
func (db *DB) shutDown(server *os.Process, immediate bool) {
	signal := syscall.SIGINT
	if immediate {
		signal = syscall.SIGQUIT
	}
	_ = server.Signal(signal) // it fails only if the server has gone
}

// stopLeftover deals with the server named in the cluster's pid file. Its number
// may have gone to another program since, so that is checked before any signal.
func (db *DB) stopLeftover(ctx context.Context) error {
	for start, signals := time.Now(), 0; ; {
		text, err := os.ReadFile(db.pidFile())
		if errors.Is(err, os.ErrNotExist) {
			return nil
		}
		line, _, _ := strings.Cut(string(text), "\n")
		pid, _ := strconv.Atoi(line)
		switch command := commandLine(pid); {
		case err != nil:
			return err
		case !strings.Contains(command, "postgres") && !strings.Contains(command, "postmaster"), worksElsewhere(pid, db.cluster()):
			if err := os.Remove(db.pidFile()); !errors.Is(err, os.ErrNotExist) {
				return err
			}
			return nil
		case !strings.Contains(command, "-D "+db.cluster()+" "):
			return nil // not started by warpath; Postgres itself will judge it
		case time.Since(start) >= time.Duration(signals)*stopPatience:
			db.Log.Info("stopping a database server that was left behind", "pid", pid)
			server, _ := os.FindProcess(pid) // which cannot fail on Unix
			db.shutDown(server, signals > 0)
			signals++
		}
		if err := pause(ctx, pollInterval); err != nil {
			return err
		}
	}
}
