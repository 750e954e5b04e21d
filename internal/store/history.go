package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"warpath/api"
	"warpath/internal/job"
	"warpath/internal/postgres"
)

// A history holds up to MaxPoints, and loses thinning of them when it is full.
const (
	MaxPoints = 1000
	thinning  = MaxPoints / 4
)

// History returns a job's score over time, oldest first. It starts when every
// case first had a solution, and its last point is the current score.
func (s *Store) History(ctx context.Context, id job.ID) ([]api.HistoryPoint, error) {
	points, err := postgres.Read(ctx, s.DB, pgx.RowToStructByPos[api.HistoryPoint], `SELECT at, worst, mean, lower_bound, round(mean * (SELECT cases FROM jobs WHERE id = $1))::bigint, optimal
		FROM history WHERE job_id = $1 ORDER BY id`, id)
	if err == nil && len(points) == 0 {
		_, err = s.Job(ctx, id)
	}
	return points, err
}

// addPoint appends the job's score to its history.
//
// A full history first loses the points that a chart would miss least: those at
// which the objective did not improve, and then those closest to their neighbours. Only
// every second point is a candidate, so no stretch of time is wiped out, and the
// first point always stays.
func (l *Ledger) addPoint() {
	if l.points >= MaxPoints {
		l.writes.Queue(`
			DELETE FROM history WHERE job_id = $1 AND id = ANY(ARRAY(
				SELECT id FROM (
					SELECT id, row_number() OVER w AS place,
						CASE $3 WHEN 'worst' THEN worst <> lag(worst) OVER w WHEN 'total' THEN mean <> lag(mean) OVER w
							ELSE optimal IS DISTINCT FROM lag(optimal) OVER w END AS improved,
						lead(at) OVER w - lag(at) OVER w AS span
					FROM history WHERE job_id = $1 WINDOW w AS (ORDER BY id)) points
				WHERE place % 2 = 0 AND span IS NOT NULL
				ORDER BY improved, span LIMIT $2))`, l.ID, thinning, l.Objective)
		l.points -= thinning
	}
	l.writes.Queue(`INSERT INTO history (job_id, at, worst, mean, lower_bound, optimal) VALUES ($1, $2, $3, $4, $5, $6)`,
		l.ID, l.Now, l.Worst, l.Mean(), l.LowerBound, l.Optimal)
	l.points++
}
