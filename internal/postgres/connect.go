package postgres

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// oldestPostgres is the oldest major version that Warpath works with: the schema has generated columns.
const oldestPostgres = 12

// firstSoundMinor lists, by major version, the first release that recomputes a generated
// column when an update has had to wait for another. Before it, a job's worst can be wrong.
var firstSoundMinor = map[int]int{12: 15, 13: 11, 14: 8, 15: 3}

// libpqOnly are the parameters that libpq takes and pgx does not. It would pass them on as settings of the server.
var libpqOnly = []string{
	"hostaddr", "keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count",
	"fallback_application_name", "load_balance_hosts", "requirepeer", "requiressl",
	"sslcompression", "sslcrl", "sslcrldir", "sslkeylogfile", "ssl_min_protocol_version", "ssl_max_protocol_version",
	"gssencmode", "gsslib", "gssdelegation",
}

func poolConfig(url string) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(url)
	if file, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("the database URL names a file that cannot be read: %w", file)
	}
	if err != nil {
		// The parser's error quotes the URL, and cannot always tell which part is the password.
		return nil, errors.New("the database URL is not valid; it looks like postgres://user:password@host:5432/database?sslmode=require, with special characters percent-encoded")
	}
	params := config.ConnConfig.RuntimeParams
	for _, name := range libpqOnly {
		if _, given := params[name]; given {
			return nil, fmt.Errorf("the database URL has libpq's parameter %s, which Warpath does not take; remove it", name)
		}
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = defaultConns
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = connectTimeout
	}
	if params["application_name"] == "" {
		params["application_name"] = "warpath"
	}
	config.PingTimeout = connectTimeout
	return config, nil
}

// checkServer refuses a server that Warpath cannot work with, and changes nothing on it.
func checkServer(ctx context.Context, config *pgconn.Config, log *slog.Logger) error {
	conn, err := pgconn.ConnectConfig(ctx, config)
	if answer, ok := errors.AsType[*pgconn.PgError](err); ok && !passing(answer.Code) {
		return fmt.Errorf("the database refuses the connection; check the URL: %w", err)
	}
	if err != nil {
		return Classify(err)
	}
	defer conn.Close(ctx)

	if err := checkVersion(conn.ParameterStatus("server_version"), log); err != nil {
		return err
	}
	if encoding := conn.ParameterStatus("server_encoding"); encoding != "UTF8" && encoding != "SQL_ASCII" {
		return fmt.Errorf("the database's encoding is %s, which cannot hold every name; create it with ENCODING 'UTF8'", encoding)
	}
	shared, err := sharesSessions(ctx, conn, config)
	if shared {
		return errors.New("the database URL leads to a pooler in transaction or statement mode, and Warpath needs whole sessions; " +
			"connect to Postgres directly, or set pool_mode = session in PgBouncer")
	}
	return Classify(err)
}

func checkVersion(version string, log *slog.Logger) error {
	var major, minor int
	switch numbers, _ := fmt.Sscanf(version, "%d.%d", &major, &minor); { // a beta has no minor
	case numbers > 0 && major < oldestPostgres:
		return fmt.Errorf("the database is Postgres %s, and Warpath needs %d or later", version, oldestPostgres)
	case minor < firstSoundMinor[major]:
		log.Warn("this Postgres has a bug that can make a job's worst wrong; update it",
			"version", version, "fixed_in", fmt.Sprintf("%d.%d", major, firstSoundMinor[major]))
	}
	return nil
}

// sharesSessions looks for a pooler that lends a session for one transaction at a
// time. Whichever idle session it picks, either one client sees two, or two see the same.
func sharesSessions(ctx context.Context, first *pgconn.PgConn, config *pgconn.Config) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, WriteTimeout)
	defer cancel()
	own, err := backendPID(ctx, first)
	if err != nil || own == strconv.Itoa(int(first.PID())) { // a pooler greets its client with a number of its own
		return false, err
	}
	second, err := pgconn.ConnectConfig(ctx, config)
	if err != nil {
		return false, err
	}
	defer second.Close(ctx)
	for range 5 { // other clients stir the pool meanwhile
		for _, conn := range []*pgconn.PgConn{first, second} {
			pid, err := backendPID(ctx, conn)
			if err != nil {
				return false, fmt.Errorf("waiting for a session from the pooler: %w", err)
			}
			if (pid == own) != (conn == first) {
				return true, nil
			}
		}
	}
	return false, nil
}

// backendPID prepares no statement, which would stay behind in a pooler's session.
func backendPID(ctx context.Context, conn *pgconn.PgConn) (string, error) {
	results, err := conn.Exec(ctx, `SELECT pg_backend_pid()`).ReadAll()
	if err != nil {
		return "", err
	}
	return string(results[0].Rows[0][0]), nil
}
