package embedded

import (
	"context"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"time"

	embedded "github.com/fergusstrange/embedded-postgres/v2"
)

// downloadPatience is how long a download may make no progress. Its whole length has no limit.
const downloadPatience = 30 * time.Second

// downloads are the releases that can be fetched, by major version. "" is for a new cluster.
var downloads = map[string]embedded.PostgresVersion{
	"": embedded.V17, "15": embedded.V15, "16": embedded.V16, "17": embedded.V17, "18": embedded.V18,
}

// download fetches a release into the data folder, unless it is there already,
// and checks it against a checksum that is built into the program.
func (db *DB) download(ctx context.Context, major string) (bin string, _ error) {
	version, ok := downloads[major]
	if !ok {
		return "", fmt.Errorf("there is no download of version %s", major)
	}
	db.Log.Info("no fitting Postgres is installed; using a downloaded one, which may take minutes the first time", "version", version)
	client := patientClient()
	defer client.CloseIdleConnections()
	provider := embedded.DownloadProvider{CacheDir: db.path("binaries"), BaseURL: os.Getenv("WARPATH_POSTGRES_MIRROR"), Client: client}
	got, err := provider.Acquire(ctx, embedded.BinaryRequest{Version: version, GOOS: runtime.GOOS, GOARCH: runtime.GOARCH})
	if err != nil {
		return "", err
	}
	bin, db.releaseDownload = filepath.Join(got.Dir, "bin"), got.Release
	return bin, db.adopt(ctx, bin)
}

// adopt lets the server's account use all that was downloaded, whatever the umask
// was, and sees that the programs in the folder bin run here.
func (db *DB) adopt(ctx context.Context, bin string) error {
	err := filepath.WalkDir(db.path("binaries"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type() == fs.ModeSymlink {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		owners := info.Mode().Perm() & 0o500 // to read and to run
		return os.Chmod(path, info.Mode().Perm()|owners>>3|owners>>6)
	})
	if err != nil {
		return err
	}
	if _, err := db.majorOf(ctx, bin); err != nil {
		return fmt.Errorf("its programs do not run on this system, which may lack a library or be too old for them (Linux needs glibc 2.36): %w", err)
	}
	return nil
}

// patientClient gives up on a server that falls silent, and never on one that is slow.
func patientClient() *http.Client {
	dialer := net.Dialer{Timeout: downloadPatience}
	return &http.Client{Transport: &http.Transport{
		Proxy: http.ProxyFromEnvironment,
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			conn, err := dialer.DialContext(ctx, network, address)
			if err != nil {
				return nil, err
			}
			return patientConn{conn}, nil
		},
	}}
}

type patientConn struct{ net.Conn }

func (c patientConn) Read(p []byte) (int, error) {
	if err := c.SetReadDeadline(time.Now().Add(downloadPatience)); err != nil {
		return 0, err
	}
	return c.Conn.Read(p)
}
