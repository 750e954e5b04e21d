package postgres

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/pressly/goose/v3/database"

	"warpath/migrations"
)

// markVersionTable tells Warpath's table of versions from that of any other program
// that uses goose. The manual's recipe for a restore looks for the mark too.
const markVersionTable = `COMMENT ON TABLE goose_db_version IS 'Warpath'`

// inSchema matches the oid of the schema that Warpath's tables are in.
const inSchema = `(SELECT oid FROM pg_namespace WHERE nspname = current_schema())`

// noSchema is the version of a database in which Warpath has not even its table of versions.
const noSchema = -1

// inspect returns the version of Warpath's schema. It fails if that is not whole, or if
// a name that Warpath needs is someone else's. It changes nothing.
func inspect(ctx context.Context, session *pgxpool.Pool) (version int64, err error) {
	rows, _ := session.Query(ctx, `
		SELECT relname::text FROM pg_class WHERE relnamespace = `+inSchema+`
		UNION SELECT typname FROM pg_type WHERE typnamespace = `+inSchema+`
		UNION SELECT proname || '()' FROM pg_proc WHERE pronamespace = `+inSchema)
	taken, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err != nil {
		return 0, err
	}
	if version, err = schemaVersion(ctx, session); err != nil {
		return 0, fmt.Errorf("reading the schema's version: %w", err)
	}
	if err := checkSchema(version); err != nil {
		return 0, err
	}
	var foreign, missing []string
	for _, n := range migrations.Names() {
		switch exists := slices.Contains(taken, n.Name); {
		case exists && n.Since > version:
			foreign = append(foreign, n.Name)
		case !exists && n.Since <= version && n.Table:
			missing = append(missing, n.Name)
		}
	}
	if len(foreign) > 0 {
		return 0, fmt.Errorf("the database already has %s, which Warpath needs and did not make; nothing was changed; "+
			"give Warpath a database of its own, or create a schema and add options=-csearch_path%%3DSCHEMA to the URL", strings.Join(foreign, ", "))
	}
	if len(missing) > 0 {
		return 0, fmt.Errorf("the database has Warpath's schema %d, but lacks %s; nothing was changed; restore a backup into an empty database",
			version, strings.Join(missing, ", "))
	}
	return version, nil
}

// schemaVersion trusts the table of versions if it is marked, or lies beside Warpath's jobs.
func schemaVersion(ctx context.Context, session *pgxpool.Pool) (version int64, err error) {
	var ours bool
	err = session.QueryRow(ctx, `
		SELECT to_regclass('goose_db_version') IS NOT NULL AND (
			obj_description(to_regclass('goose_db_version'), 'pg_class') IS NOT DISTINCT FROM 'Warpath'
			OR (SELECT count(*) FROM pg_attribute WHERE attrelid = to_regclass('jobs') AND attname IN ('worst_case', 'total_rounds')) = 2)`).Scan(&ours)
	if err != nil || !ours {
		return noSchema, err
	}
	err = session.QueryRow(ctx, `SELECT max(version_id) FROM goose_db_version`).Scan(&version)
	return version, err
}

// claim makes the table of versions as goose would, but marked from the first moment.
// A start that is cut short after it then still knows the table for its own.
func claim(ctx context.Context, db *sql.DB) error {
	versions, err := database.NewStore(database.DialectPostgres, migrations.VersionTable)
	if err != nil {
		return err
	}
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it does nothing after a commit
	if err := versions.CreateVersionTable(ctx, tx); err != nil {
		return err
	}
	if err := versions.Insert(ctx, tx, database.InsertRequest{Version: 0}); err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, markVersionTable); err != nil {
		return err
	}
	return tx.Commit()
}
