package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"warpath/api"
	"warpath/internal/job"
	"warpath/internal/postgres"
	"warpath/internal/war"
)

// An import is replayed in chunks of at most this many solutions, and about this many moves.
const (
	chunkSolutions = 1000
	chunkMoves     = 16_000_000
)

// Import replays solutions, and keeps those that are shorter than the stored ones.
// The job may be in any state. Solutions with no moves are skipped and not counted,
// and of several for one case the shortest counts. What is kept is offered to the records.
//
// A solution that is wrong or for no case of the job is a fault. So is an
// error that solutions yields with a case's number; any other is returned as it is.
// Unless the import is partial, one fault means that nothing is kept, and the
// error wraps a *ImportError.
//
// The job is locked only after the last solution has been read, and the memory
// needed does not grow with their length.
func (s *Store) Import(ctx context.Context, id job.ID, how job.Import, solutions iter.Seq2[job.Solution, error]) (api.ImportResult, error) {
	if err := how.Validate(); err != nil {
		return api.ImportResult{}, err
	}
	j, err := s.Job(ctx, id)
	if err != nil {
		return api.ImportResult{}, err
	}
	conn, err := s.AcquireBulk(ctx)
	if err != nil {
		return api.ImportResult{}, err
	}
	defer conn.Release()
	defer conn.Conn().Close(ctx) // which drops the temporary table
	_, err = conn.Exec(ctx, `CREATE TEMPORARY TABLE shorter (number integer, length integer, moves bytea, PRIMARY KEY (number, length));
		ALTER TABLE shorter ALTER COLUMN moves SET STORAGE EXTERNAL`)
	if err != nil {
		return api.ImportResult{}, postgres.Classify(err)
	}

	im := importer{
		conn: conn.Conn(), id: id, Import: how, numbering: war.NewNumbering(cmp.Or(how.Zero, war.ZeroHigh)),
		shortest: make([]int, j.Cases+1), chunk: map[int][]war.Moves{},
	}
	for solution, err := range solutions {
		if err != nil && (solution.Number == 0 || errors.Is(err, war.ErrTooLarge)) {
			return api.ImportResult{}, err
		}
		if err != nil {
			im.fault(solution.Number, err.Error())
		} else if err := im.add(ctx, solution); err != nil {
			return api.ImportResult{}, postgres.Classify(err)
		}
	}
	imported, err := im.finish(ctx)
	return imported, postgres.Classify(err)
}

// importer gathers the solutions that are right and shorter in a temporary table.
type importer struct {
	conn *pgx.Conn
	id   job.ID
	job.Import
	numbering *war.Numbering

	shortest       []int               // of the right solutions, by case number
	chunk          map[int][]war.Moves // not replayed yet
	pending, moves int                 // the solutions and the moves in chunk
	right          int                 // cases
	misplayed      int                 // the wrong solutions that were replayed
	wrong          int
	faults         []api.Fault // as many of the wrong as a job can have cases
}

func (im *importer) fault(number int, detail string) {
	if im.wrong++; len(im.faults) < war.MaxCases {
		im.faults = append(im.faults, api.Fault{Number: number, Detail: detail})
	}
}

// refused reports whether it is clear already that nothing will be kept.
func (im *importer) refused() bool { return im.wrong > 0 && !im.Partial }

func (im *importer) add(ctx context.Context, s job.Solution) error {
	switch {
	case s.Number < 1 || s.Number >= len(im.shortest):
		im.fault(s.Number, fmt.Sprintf("there is no such case; the job's cases are 1 to %d", len(im.shortest)-1))
	case s.Moves.Len() > 0:
		im.chunk[s.Number] = append(im.chunk[s.Number], s.Moves)
		im.pending++
		im.moves += s.Moves.Len()
	}
	if im.pending < chunkSolutions && im.moves < chunkMoves {
		return nil
	}
	return im.replayChunk(ctx)
}

func (im *importer) replayChunk(ctx context.Context) error {
	numbers := slices.Sorted(maps.Keys(im.chunk))
	rows, _ := im.conn.Query(ctx, `SELECT number, length, `+cardsOfCase+` FROM `+casesByNumber, im.id, numbers)
	var number, stored int
	var cards []byte
	var shorter [][]any
	_, err := pgx.ForEachRow(rows, []any{&number, &stored, &cards}, func() error {
		deal, _, err := decodeCase(number, cards, nil, 0)
		if err != nil {
			return err
		}
		for _, given := range im.chunk[number] {
			if moves, shortest := im.replay(number, deal, given); shortest && (stored == 0 || moves.Len() < stored) {
				shorter = append(shorter, []any{number, moves.Len(), moves.Bytes()})
			}
		}
		return nil
	})
	clear(im.chunk)
	im.pending, im.moves = 0, 0
	if err == nil && !im.refused() {
		_, err = im.conn.CopyFrom(ctx, pgx.Identifier{"shorter"}, []string{"number", "length", "moves"}, pgx.CopyFromRows(shorter))
	}
	return err
}

// replay checks a solution, and reports whether it is the import's shortest for its case so far.
func (im *importer) replay(number int, deal war.Deal, given war.Moves) (moves war.Moves, shortest bool) {
	moves, err := im.numbering.Import(deal, given)
	switch before := im.shortest[number]; {
	case err != nil:
		im.misplayed++
		im.fault(number, err.Error())
		return moves, false
	case before == 0:
		im.right++
	case before <= moves.Len():
		return moves, false
	}
	im.shortest[number] = moves.Len()
	return moves, true
}

func (im *importer) finish(ctx context.Context) (imported api.ImportResult, err error) {
	if err := im.replayChunk(ctx); err != nil {
		return imported, err
	}
	slices.SortStableFunc(im.faults, func(a, b api.Fault) int { return cmp.Compare(a.Number, b.Number) })
	if im.wrong == im.misplayed { // no zero mends a fault of another kind
		imported.Advice = im.numbering.Advice()
	}
	if im.refused() {
		return api.ImportResult{}, im.refusal(imported.Advice)
	}
	if im.Partial { // which lists its faults even if there are none
		imported.Faults = append([]api.Fault{}, im.faults...)
	}
	err = pgx.BeginFunc(ctx, im.conn, func(tx pgx.Tx) error {
		_, err := changeIn(ctx, tx, im.id, func(ctx context.Context, l *Ledger) (err error) {
			imported.Improved, err = keepShorter(ctx, l, im.Import)
			return err
		})
		return err
	})
	imported.Unchanged = im.right - imported.Improved
	return imported, err
}

// ImportError is the refusal of an import, with the first hundred of its wrong solutions.
type ImportError struct {
	error
	Faults []api.Fault
}

// refusal names the first few faults.
func (im *importer) refusal(advice string) error {
	const named, listed = 5, 100
	var parts []string
	for _, fault := range im.faults[:min(named, im.wrong)] {
		parts = append(parts, fmt.Sprintf("case %d: %s", fault.Number, fault.Detail))
	}
	if im.wrong > named {
		parts = append(parts, fmt.Sprintf("and %d more", im.wrong-named))
	}
	if advice != "" {
		parts = append(parts, advice)
	}
	return job.Errorf(job.Invalid, "nothing was imported: %w", &ImportError{errors.New(strings.Join(parts, "; ")), im.faults[:min(listed, im.wrong)]})
}

// keepShorter moves the gathered solutions into the cases that they still improve, and offers them to the records.
func keepShorter(ctx context.Context, l *Ledger, how job.Import) (kept int, err error) {
	// A replayed solution outranks a proof: a bound above it was false, and is dropped.
	// A game that is the deal's record already keeps its first finder.
	err = l.tx.QueryRow(ctx, `
		WITH improved AS (
			UPDATE cases SET strategy = $2, stale = 0, (length, moves, lower_bound, found_by) = (
				SELECT length, moves, CASE WHEN length < cases.lower_bound THEN 1 ELSE cases.lower_bound END, coalesce((
					SELECT found_by FROM records WHERE digest = cases.digest AND length = shorter.length AND moves = shorter.moves), $3)
				FROM shorter WHERE shorter.number = cases.number ORDER BY length LIMIT 1)
			WHERE job_id = $1 AND `+worstFirst+` < (SELECT -length FROM shorter WHERE shorter.number = cases.number ORDER BY length LIMIT 1)
			RETURNING digest, length, moves, lower_bound, found_by),
		offered AS (`+offerSQL(`SELECT * FROM improved`, `$4`)+`)
		SELECT count(*) FROM improved`,
		l.ID, job.FromImport, cmp.Or(how.Source, job.FromImport), how.User).Scan(&kept)
	if err != nil || kept == 0 {
		return 0, err
	}
	if err := l.recount(ctx); err != nil {
		return 0, err
	}
	if l.Reason == job.ReasonOptimal && l.Optimal < l.Cases {
		l.State, l.Reason, l.FinishedAt = job.Stopped, "", time.Time{}
	}
	return kept, nil
}
