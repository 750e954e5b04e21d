package embedded

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"os"
	"strconv"
	"syscall"

	"golang.org/x/sys/windows"
)

// errRefused is the error of a connection that nobody listens for. Here syscall.ECONNREFUSED
// is a number that Go has invented, and that no call returns.
const errRefused = windows.WSAECONNREFUSED

// account is who runs the server: on Windows, always the current user.
type account struct{}

// findAccount refuses the two groups that Postgres refuses.
func findAccount(string) (account, error) {
	for _, kind := range []windows.WELL_KNOWN_SID_TYPE{windows.WinBuiltinAdministratorsSid, windows.WinBuiltinPowerUsersSid} {
		group, err := windows.CreateWellKnownSid(kind)
		if err != nil {
			return account{}, err
		}
		if member, _ := windows.Token(0).IsMember(group); member { // on an error, Postgres judges
			return account{}, errors.New(`the database cannot run with an administrator's rights; start warpath in a terminal that was not opened with "Run as administrator", or as an ordinary user, or give a --database-url`)
		}
	}
	return account{}, nil
}

// attributes puts a child in a group of its own, so that Ctrl-C reaches warpath alone.
func (account) attributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

func (account) own(string) error { return nil }

func (account) makeDataDir(dir string) error { return os.MkdirAll(dir, 0o700) }

// newEndpoint uses a free loopback port, and a random password kept in the data folder.
func (db *DB) newEndpoint() (endpoint, error) {
	password, err := os.ReadFile(db.path("password"))
	if errors.Is(err, os.ErrNotExist) {
		password = []byte(rand.Text())
		err = os.WriteFile(db.path("password"), password, 0o600)
	}
	if err != nil {
		return endpoint{}, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return endpoint{}, err
	}
	port := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	return endpoint{
		initdbArgs: []string{"--auth=scram-sha-256", "--pwfile", db.path("password")},
		serverArgs: []string{"-h", "127.0.0.1", "-p", port},
		authority:  name + ":" + string(password) + "@127.0.0.1:" + port,
		query:      "sslmode=disable",
	}, listener.Close()
}

// shutDown asks the server to stop. Either way no committed data is lost.
func (db *DB) shutDown(_ *os.Process, immediate bool) {
	mode := "fast"
	if immediate {
		mode = "immediate"
	}
	// This fails only if the server has gone.
	_ = db.command(context.Background(), db.bin, "pg_ctl", "stop", "-D", db.cluster(), "-m", mode).Run()
}

// clearWay stops the server named in the cluster's pid file, if it is running.
func (db *DB) clearWay(ctx context.Context) error {
	if db.command(ctx, db.bin, "pg_ctl", "status", "-D", db.cluster()).Run() == nil {
		db.shutDown(nil, false)
	}
	return ctx.Err()
}

// freeSpace returns the bytes that this user can still write in a folder.
func freeSpace(dir string) int64 {
	var free uint64
	path, err := windows.UTF16PtrFromString(dir)
	if err != nil || windows.GetDiskFreeSpaceEx(path, &free, nil, nil) != nil {
		return unknownSpace
	}
	return int64(free)
}

// allocate makes an empty file take up space.
func allocate(file *os.File, size int64) error { return fill(file, size) }
