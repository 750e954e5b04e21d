package postgres

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"warpath/migrations"
)

// migrationLock is the key of the advisory lock around migrations: "warpath" in ASCII.
const migrationLock int64 = 0x77617270617468

const schemaInterval = 2 * time.Second

// migrate applies Warpath's migrations and the queue's, one process at a time.
//
// One session holds the lock and does all the work. So it is never idle unless this
// process has frozen, and then the server ends it, which frees the lock.
func (c Config) migrate(ctx context.Context, config *pgxpool.Config) error {
	config.MaxConns, config.MinConns, config.MinIdleConns = 1, 0, 0
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		if err := configure(ctx, conn, migrationSettings); err != nil {
			return err
		}
		return c.lockMigrations(ctx, conn)
	}
	session, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return err
	}
	defer session.Close()
	if err := c.migrateSchema(ctx, session); err != nil {
		return err
	}
	if c.MigrateQueue != nil {
		if err := c.MigrateQueue(ctx, session); err != nil {
			return err
		}
	}
	if err := c.repair(ctx, session); err != nil {
		return fmt.Errorf("checking the tables' privileges and indexes: %w", err)
	}
	_, err = session.Exec(ctx, `SELECT pg_advisory_unlock_all()`) // a pooler keeps the session
	return err
}

func (c Config) lockMigrations(ctx context.Context, conn *pgx.Conn) error {
	var holder int
	if conn.QueryRow(ctx, `
		SELECT pid FROM pg_locks JOIN pg_database ON pg_database.oid = database
		WHERE locktype = 'advisory' AND granted AND datname = current_database() AND (classid::bigint << 32) + objid::bigint = $1`,
		migrationLock).Scan(&holder) == nil {
		c.Log.Info("waiting for the lock on migrations; if no other warpath is starting, end its holder with pg_terminate_backend",
			"holder_pid", holder)
	}
	_, err := conn.Exec(ctx, `SELECT pg_advisory_lock($1)`, migrationLock)
	return err
}

func (c Config) migrateSchema(ctx context.Context, session *pgxpool.Pool) error {
	found, err := inspect(ctx, session)
	if err != nil || found == migrations.Version {
		return err
	}
	db := stdlib.OpenDBFromPool(session)
	defer db.Close()
	provider, err := goose.NewProvider(goose.DialectPostgres, db, migrations.Files, migrations.Options()...)
	if err != nil {
		return err
	}
	if found == noSchema {
		if _, err := session.Exec(ctx, claim); err != nil {
			return fmt.Errorf("creating Warpath's tables: %w", err)
		}
		found = 0
	}
	start := time.Now()
	c.Log.Info("migrating the database; if this lasts, pg_stat_activity shows what is in the way", "from", found, "to", migrations.Version)
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("migrating the database: %w", err)
	}
	if _, err := session.Exec(ctx, markVersionTable); err != nil {
		return err
	}
	c.Log.Info("migrated the database", "schema", migrations.Version, "took", time.Since(start).Round(time.Millisecond))
	return nil
}

func checkSchema(found int64) error {
	if found > migrations.Version {
		return fmt.Errorf("the database is newer than this program: its schema has version %d, and this release knows up to %d; upgrade warpath",
			found, migrations.Version)
	}
	return nil
}

// WatchSchema returns an error as soon as a later release has migrated the database,
// and nil when ctx ends.
func (db *DB) WatchSchema(ctx context.Context) error {
	for Sleep(ctx, schemaInterval) {
		// While the database is away there is no version, and others report that.
		found, _ := Read(ctx, db, pgx.RowTo[int64], `SELECT max(version_id) FROM goose_db_version`)
		if len(found) > 0 && found[0] > migrations.Version {
			return checkSchema(found[0])
		}
	}
	return nil
}
