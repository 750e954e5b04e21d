package migrations

import (
	"context"
	"database/sql"
	"slices"
	"strconv"
	"strings"

	"warpath/internal/job"
)

const schema3File = "00003_records.sql"

// toSchema3 works out what its SQL file needs to know of the stored jobs, and runs the file.
func toSchema3(ctx context.Context, tx *sql.Tx) error {
	script, err := Files.ReadFile(schema3File)
	if err != nil {
		return err
	}
	// Every writer locks a job first, so this keeps out those that are still running.
	if _, err := tx.ExecContext(ctx, `LOCK TABLE jobs;
		CREATE TEMPORARY TABLE job_facts (id uuid, folded_name text) ON COMMIT DROP;
		CREATE TEMPORARY TABLE case_facts (job_id uuid, folded_name text, file text, size integer, number integer) ON COMMIT DROP`); err != nil {
		return err
	}
	var ids, names []string
	var id, name string
	if err := forEachRow(ctx, tx, []any{&id, &name}, func() {
		ids, names = append(ids, id), append(names, job.FoldName(name))
	}, `SELECT id, name FROM jobs`); err != nil {
		return err
	}
	for _, id := range ids {
		if err := noteCases(ctx, tx, id); err != nil {
			return err
		}
	}
	if _, err := tx.ExecContext(ctx, `INSERT INTO job_facts SELECT * FROM unnest($1::uuid[], $2::text[])`, ids, names); err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `ANALYZE job_facts, case_facts;`+string(script))
	return err
}

func noteCases(ctx context.Context, tx *sql.Tx, id string) error {
	var names, folded []string
	var sizes []int32
	var name string
	var cards []byte
	if err := forEachRow(ctx, tx, []any{&name, &cards}, func() {
		varints := len(slices.DeleteFunc(cards, func(b byte) bool { return b >= 128 })) // the first is no card
		names, folded, sizes = append(names, name), append(folded, job.FoldName(name)), append(sizes, int32(varints-1))
	}, `SELECT name, (SELECT cards FROM deals WHERE job_id = $1 AND number = cases.number) FROM cases WHERE job_id = $1 ORDER BY number`, id); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, `INSERT INTO case_facts SELECT $1::uuid, * FROM unnest($2::text[], $3::text[], $4::integer[]) WITH ORDINALITY`,
		id, folded, filesOf(names), sizes)
	return err
}

// filesOf gives each case of schema 2 the file that its name stands for: a run of
// the names F#1, F#2 and so on came from F, and any other name is a file's own. No
// case has a file if one has no name, or if two files would have the same.
func filesOf(names []string) []string {
	var files []string
	taken := map[string]bool{"": true}
	for len(files) < len(names) {
		rest := names[len(files):]
		file, cases := rest[0], 1
		if stem, numbered := strings.CutSuffix(file, "#1"); numbered {
			for cases < len(rest) && rest[cases] == stem+"#"+strconv.Itoa(cases+1) {
				file, cases = stem, cases+1
			}
		}
		if taken[file] {
			return make([]string, len(names))
		}
		taken[file], files = true, append(files, slices.Repeat([]string{file}, cases)...)
	}
	return files
}

func forEachRow(ctx context.Context, tx *sql.Tx, into []any, use func(), query string, args ...any) error {
	rows, err := tx.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(into...); err != nil {
			return err
		}
		use()
	}
	return rows.Err()
}
