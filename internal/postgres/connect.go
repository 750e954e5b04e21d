package postgres

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// oldestPostgres is the oldest major version that the driver, pgx, supports.
const oldestPostgres = 14

const cachedStatements = 512

func poolConfig(url string) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(url)
	if file, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("the database URL names a file that cannot be read: %w", file)
	}
	if err != nil {
		// The parser's error quotes the URL, and cannot always tell which part is the password.
		return nil, errors.New("the database URL is not valid; it looks like postgres://user:password@host:5432/database?sslmode=require, with special characters percent-encoded")
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = defaultConns
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = connectTimeout
	}
	if params := config.ConnConfig.RuntimeParams; params["application_name"] == "" {
		params["application_name"] = "warpath"
	}
	config.PingTimeout = connectTimeout
	// The driver's other modes are for poolers that share sessions, and some cannot send the queries' types.
	config.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeCacheStatement
	config.ConnConfig.StatementCacheCapacity = cachedStatements
	return config, nil
}

// checkServer refuses a server that Warpath cannot work with, and changes nothing on it.
// It reports whether a pooler stands in between.
func checkServer(ctx context.Context, config *pgconn.Config) (pooled bool, err error) {
	conn, err := pgconn.ConnectConfig(ctx, config)
	// A pooler gives the code of a protocol violation to whatever it rejects.
	if answer, ok := errors.AsType[*pgconn.PgError](err); ok && (!passing(answer.Code) || answer.Code == pgerrcode.ProtocolViolation) {
		return false, fmt.Errorf("the database refuses the connection; check the URL: %w", err)
	}
	if err != nil {
		return false, Classify(err)
	}
	defer conn.Close(ctx)

	var major int
	version := conn.ParameterStatus("server_version")
	if _, err := fmt.Sscanf(version, "%d", &major); err == nil && major < oldestPostgres {
		return false, fmt.Errorf("the database is Postgres %s, and Warpath needs %d or later", version, oldestPostgres)
	}
	if encoding := conn.ParameterStatus("server_encoding"); encoding != "UTF8" && encoding != "SQL_ASCII" {
		return false, fmt.Errorf("the database's encoding is %s, which cannot hold every name; create it with ENCODING 'UTF8'", encoding)
	}
	ctx, cancel := context.WithTimeout(ctx, WriteTimeout)
	defer cancel()
	own, err := backendPID(ctx, conn)
	if err != nil || own == strconv.Itoa(int(conn.PID())) { // a pooler greets its client with a number of its own
		return false, Classify(err)
	}
	return true, Classify(checkPooler(ctx, conn, own, config))
}

// checkPooler refuses a pooler that lends a session for one transaction at a time.
// Whichever idle session it picks, either one client sees two, or two see the same.
func checkPooler(ctx context.Context, first *pgconn.PgConn, firstPID string, config *pgconn.Config) error {
	second, err := pgconn.ConnectConfig(ctx, config)
	if err != nil {
		return err
	}
	defer second.Close(ctx)
	for range 5 { // other clients stir the pool meanwhile
		for _, conn := range []*pgconn.PgConn{first, second} {
			pid, err := backendPID(ctx, conn)
			if err != nil {
				return fmt.Errorf("waiting for a session from the pooler: %w", err)
			}
			if (pid == firstPID) != (conn == first) {
				return errors.New("the database URL leads to a pooler in transaction or statement mode, and Warpath needs whole sessions; " +
					"connect to Postgres directly, or set pool_mode = session in PgBouncer")
			}
		}
	}
	return nil
}

// backendPID prepares no statement, which would stay behind in a pooler's session.
func backendPID(ctx context.Context, conn *pgconn.PgConn) (string, error) {
	results, err := conn.Exec(ctx, `SELECT pg_backend_pid()`).ReadAll()
	if err != nil {
		return "", err
	}
	return string(results[0].Rows[0][0]), nil
}
