package postgres

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

// trustFor is how long Ping trusts a new connection's answer, and how long the pools keep one that is read-only.
const trustFor = time.Second

const isReadOnly = `current_setting('transaction_read_only') = 'on'`

// Ping is the one check of the database's health. It fails unless the database answers,
// takes writes, and takes new connections: the open ones can outlive its ability to.
// A full disk of this machine's database is no failure, since jobs can still be read and deleted.
func (db *DB) Ping(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	if err := db.checkWritable(db.pool.QueryRow(ctx, `SELECT `+isReadOnly)); err != nil {
		return err
	}
	select {
	case db.connecting <- struct{}{}:
		defer func() { <-db.connecting }()
	case <-ctx.Done():
		return Classify(ctx.Err())
	}
	if time.Since(db.connectedAt) < trustFor {
		return nil
	}
	conn, err := pgx.ConnectConfig(ctx, db.pool.Config().ConnConfig)
	if err != nil {
		return Classify(err)
	}
	defer conn.Close(ctx)
	if err := db.checkWritable(conn.QueryRow(ctx, `SELECT `+isReadOnly, pgx.QueryExecModeExec)); err != nil {
		return err
	}
	db.connectedAt = time.Now()
	return nil
}

func (db *DB) checkWritable(answer pgx.Row) error {
	var readOnly bool
	if err := answer.Scan(&readOnly); err != nil || !readOnly || db.config.Full() {
		return Classify(err)
	}
	return Unavailablef(readOnlyMessage)
}

// stillFit tells the pools to replace a session that began read-only, as during a
// failover. It would stay so for life, whatever became of the database.
func stillFit(_ context.Context, conn *pgx.Conn) (bool, error) {
	c := watched(conn)
	return !c.readOnly || time.Since(c.opened) < trustFor, nil
}
